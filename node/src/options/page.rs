//! Writes the table for the page.

use std::{fs, path::Path};

use super::{GameOption, OPTIONS, Values};

fn row(option: &GameOption) -> String {
    let mut words = option.name.split('-');
    let first = words.next().unwrap().to_owned();
    let name = words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..]);
    let (kind, choices) = match option.values {
        Values::Words(_, words) => ("words", format!("'{}'", words.join("', '"))),
        Values::Number(_) if option.is_time() => ("seconds", option.choices().join(", ")),
        Values::Number(_) => ("number", option.choices().join(", ")),
        Values::Switch(_) => ("switch", String::new()),
    };
    format!(
        "  {name}: {{ name: '{name}', scope: '{:?}', kind: '{kind}', choices: [{choices}] }},\n",
        option.scope
    )
}

#[test]
fn the_page_has_the_current_table() {
    let rows: String = OPTIONS.iter().map(row).collect();
    let module = format!(
        "// The options of a game. The test in node/src/options/page.rs writes this from the table.\n\n\
         export const OPTIONS = /** @type {{const}} */ ({{\n{rows}}});\n"
    );
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/shared/game-options.js");
    if fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n") != module {
        fs::write(&path, module).unwrap();
        panic!("{} was out of date, and is written anew: commit it", path.display());
    }
}
