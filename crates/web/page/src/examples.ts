import wall from "../../../../data/sets/wall.txt?raw";
import type { Editor, Link, Puzzle } from "./engine";

export interface Example {
  name: string;
  about: string;
  puzzle: Puzzle;
}

function lock(lock: string, start: string, target: string, blocked = ""): Puzzle {
  return { kind: "lock", lock, start, target, blocked };
}

/** From rows of lights between spaces. */
function board(name: string, rows: string): Puzzle {
  const lights = rows.replaceAll(" ", "");
  return lock(`lights:${name}`, lights, "0".repeat(lights.length));
}

function maze(drawing: string, isDiagonal = false): Puzzle {
  const rows = drawing.trim().split(/\s+/);
  const size = { rows: rows.length, columns: rows[0]?.length ?? 0 };
  const moves = { isDiagonal, cutsCorners: false, hasLengths: isDiagonal };
  return { kind: "maze", cells: rows.join(""), ...size, ...moves };
}

const HEDGES = `
  #####################
  S.....#.........#...#
  #####.#.#######.#.#.#
  #.....#.#.....#...#.#
  #.#####.#.###.#####.#
  #.......#.#.#.....#.#
  #.#######.#.#####.#.#
  #...#.....#.....#...#
  ###.#.#########.###.#
  #...#.#.......#...#.#
  #.###.#.#####.###.#.#
  #.#...#.#...#...#.#.#
  #.#.###.#.#.###.#.###
  #.........#.........E
  #####################`;

const ROOMS = `
  E.......#...........
  ........#...........
  ..####..#....###....
  .....#.........#....
  .....#.........#....
  ######..#......#..##
  ........#..S...#....
  ........####.###....
  ..#.................
  ..#......#..........
  ..########....#####.
  .........#....#...E.
  .E.......#....#.....`;

export const examples: Record<Editor, [Example, ...Example[]]> = {
  case: [
    {
      name: "LeetCode 752",
      about: "Four wheels of ten, and five deadends.",
      puzzle: lock("10^4", "0000", "0202", "0201 0101 0102 1212 2002"),
    },
    {
      name: "Wall",
      about: "Every code four turns from the start is blocked, except one.",
      puzzle: lock("10^4", "0000", "5559", wall.replace(/#.*/g, "").trim().replace(/\s+/g, " ")),
    },
    {
      name: "Mesh",
      about: "A network of 16 by 16, with failed nodes and links. Codes are in hex.",
      puzzle: lock(
        "16s^2",
        "11",
        "dd",
        "40 41 42 43 44 45 46 47 48 49 4a 3a 85 86 87 88 89 8a 8b 8c 8d 8e 8f 95 a5 b5 " +
          "b9 ba bb c9 d9 e9 cb db eb ea 6c 1d d2 " +
          "4b/5b 4c/5c 74/84 73/83 c4/c5 d4/d5 9d/ad 9e/ae",
      ),
    },
  ],
  chest: [
    {
      name: "4 sliders",
      about: "Bring them all to the middle. Some drag others with them, or against them.",
      puzzle: lock("7s^4:A-B+C,B+D,C-D,D", "6410", "3333"),
    },
    {
      name: "12 sliders",
      about: "This chest has nearly 14 billion positions.",
      puzzle: lock(
        "7s^12:A-B,B+C,C,D-E+A,E,F+G,G-H,H,I+J,J,K-L+F,L",
        "514260315024",
        "333333333333",
      ),
    },
  ],
  board: [
    {
      name: "5 × 5",
      about: "A press flips a light and those beside it.",
      puzzle: board("5x5", "00000 00000 10101 00000 00000"),
    },
    {
      name: "10 × 10",
      about: "A press flips a light and those beside it.",
      puzzle: board("10x10", "1".repeat(100)),
    },
    {
      name: "3 states",
      about: "A press takes a light and those beside it to their next state.",
      puzzle: board("3x3:3", "120 012 201"),
    },
  ],
  maze: [
    { name: "Hedges", about: "Drag on the maze to draw walls.", puzzle: maze(HEDGES) },
    {
      name: "Nearest exit",
      about: "Three targets, and diagonal steps.",
      puzzle: maze(ROOMS, true),
    },
  ],
};

export function firstExample(editor: Editor): Link {
  return { editor, puzzle: examples[editor][0].puzzle };
}
