//! Which modules a module imports, so that a browser can ask for them all at once.

use super::assets;

/// The module and all that it needs before it runs, as paths below the page's folder.
pub(crate) fn with_imports(module: &str) -> Vec<String> {
    let mut found = vec![module.to_owned()];
    let mut next = 0;
    while let Some(importer) = found.get(next).cloned() {
        for path in imports_of(&importer, assets::text(&importer).unwrap_or_default()) {
            if !found.contains(&path) {
                found.push(path);
            }
        }
        next += 1;
    }
    found
}

/// It knows only the form that the page's formatter gives an import. Another would merely be fetched later.
fn imports_of(importer: &str, source: &str) -> impl Iterator<Item = String> {
    let specifiers =
        source.lines().filter_map(|line| Some(line.strip_suffix("';")?.rsplit_once(" from '")?.1));
    specifiers.map(|specifier| {
        let mut path: Vec<_> = importer.split('/').collect();
        path.pop();
        for part in specifier.split('/') {
            match part {
                "." => {}
                ".." => _ = path.pop(),
                name => path.push(name),
            }
        }
        path.join("/")
    })
}
