//! Runs the `console` examples in the README and the docs. `cat` shows a file by making it,
//! and `head -n` shows the first lines of one that a command has written.

use super::*;

fn run_page(page: &Path) -> usize {
    let (desk, text) = (Desk::new(), fs::read_to_string(page).unwrap().replace("\r\n", "\n"));
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let steps = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    let steps = steps.map(|step| {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(name) = command.strip_prefix("cat ") {
            return desk.write(name, format!("{shown}\n"));
        }
        if let Some((count, name)) =
            command.strip_prefix("head -n ").and_then(|rest| rest.split_once(' '))
        {
            let written = String::from_utf8(desk.read(name)).unwrap();
            let first = Vec::from_iter(written.lines().take(count.parse().unwrap()));
            return assert_eq!(first.join("\n"), shown, "{}: {command}", page.display());
        }
        let ran = desk.run(command.strip_prefix("ninja-safe ").unwrap());
        assert_eq!((ran.out + &ran.err).trim_end(), shown, "{}: {command}", page.display());
    });
    steps.count()
}

#[test]
fn the_examples_print_what_they_show() {
    let docs =
        fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let steps: usize =
        pages.chain([Path::new(PROJECT).join("README.md")]).map(|page| run_page(&page)).sum();
    assert!(steps >= 20, "only {steps} steps were found");
}
