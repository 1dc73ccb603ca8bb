use super::{maze, puzzle};
use crate::{Editor, Link, Maze, Puzzle};

fn links() -> [Link; 2] {
    let typed = puzzle("7s^3: A+B, C", "0 5é", "a&b=c+d", "1?? 50% 000/001");
    let drawn = Maze { is_diagonal: true, has_lengths: true, ..maze("S.# ..E") };
    [
        Link { editor: Editor::Chest, puzzle: typed },
        Link { editor: Editor::Maze, puzzle: Puzzle::Maze(drawn) },
    ]
}

#[test]
fn a_link_gives_its_puzzle_back() {
    for link in links() {
        assert_eq!(Link::read(&link.write().unwrap()), Ok(Some(link)));
    }
}

#[test]
fn a_link_that_is_cut_anywhere_is_refused() {
    for fragment in links().map(|link| link.write().unwrap()) {
        for end in 1..fragment.len() {
            assert!(Link::read(&fragment[..end]).unwrap_err().0.contains("incomplete"));
        }
    }
    for damaged in ["maze=AAAA&columns=2", "maze=&columns=0", "maze=%"] {
        assert!(Link::read(damaged).unwrap_err().0.contains("damaged"));
    }
}

#[test]
fn older_and_typed_links_open() {
    for (fragment, editor, wanted) in [
        ("target=0202&blocked=0201+0101", Editor::Case, puzzle("10^4", "", "0202", "0201 0101")),
        ("lock=7s%5E2:A+%2B+B,+B&target=33", Editor::Chest, puzzle("7s^2:A + B, B", "", "33", "")),
        ("lock=7s^2:A+B,B&target=33", Editor::Chest, puzzle("7s^2:A+B,B", "", "33", "")),
        ("lock=lights:2x2&start=1000", Editor::Board, puzzle("lights:2x2", "1000", "", "")),
    ] {
        assert_eq!(Link::read(fragment), Ok(Some(Link { editor, puzzle: wanted })));
    }
    assert_eq!(Link::read(""), Ok(None));
}
