//! Makes the page of `--html`: `web/index.html` with the files that it names written into it.

use std::path::Path;
use std::{env, fs};

fn main() {
    let page: String = read("index.html").split_inclusive('\n').map(inlined).collect();
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder for generated files");
    fs::write(Path::new(&folder).join("viewer.html"), page).expect("that folder is writable");
}

fn inlined(line: &str) -> String {
    let file_after = |opening| line.split_once(opening)?.1.split('"').next();
    if let Some(name) = file_after(r#"<script src=""#) {
        element("script", name)
    } else if let Some(name) = file_after(r#"<link rel="stylesheet" href=""#) {
        element("style", name)
    } else if line.contains(r#"href="difficulty.html""#) {
        // The calculator is a page of its own, which does not travel with this file.
        String::new()
    } else {
        line.to_owned()
    }
}

fn element(tag: &str, name: &str) -> String {
    let text = read(name);
    for markup in ["</script", "</style", "<!--"] {
        assert!(
            !text.to_lowercase().contains(markup),
            "web/{name} holds `{markup}`, which would end its element"
        );
    }
    format!("<{tag}>\n{text}</{tag}>\n")
}

fn read(name: &str) -> String {
    let path = format!("web/{name}");
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"))
}
