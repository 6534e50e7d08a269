//! `--html`: the viewer as one self-contained file with a result loaded.

use std::io::{self, Write};

macro_rules! web_files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

/// The longest path worth writing into a page. Given only the length, the page solves the maze itself.
pub const MAX_STEPS: u64 = 2_000_000;

const PAGE: &str = include_str!("../../web/index.html");
const FILES: &[(&str, &str)] = web_files![
    "style.css",
    "strings-en.js",
    "strings-ja.js",
    "dom.js",
    "preferences.js",
    "maze.js",
    "moves.js",
    "point-set.js",
    "route.js",
    "residues.js",
    "solver.js",
    "scanner.js",
    "parse-maze.js",
    "parse-path.js",
    "input.js",
    "link.js",
    "summary.js",
    "examples.js",
    "palette.js",
    "layout.js",
    "camera.js",
    "trail.js",
    "backdrop.js",
    "block-view.js",
    "lanes.js",
    "motion-view.js",
    "chart-view.js",
    "tile-view.js",
    "poster.js",
    "pane.js",
    "gestures.js",
    "playback.js",
    "editor.js",
    "input-box.js",
    "viewer.js",
    "main.js"
];
const RESULT_TAG: &str = r#"<script id="result" type="application/json">"#;

/// Writes the viewer around the JSON object that `write_json` produces.
pub fn write_page(out: &mut dyn Write, write_json: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (before, after) = PAGE.split_once(RESULT_TAG).expect("index.html has a place for the result");
    write_inlined(out, before)?;
    out.write_all(RESULT_TAG.as_bytes())?;
    write_json(&mut InScript(out))?;
    write_inlined(out, after)
}

fn write_inlined(out: &mut dyn Write, html: &str) -> io::Result<()> {
    for line in html.split_inclusive('\n') {
        match FILES.iter().find(|(name, _)| line.contains(&format!("=\"{name}\""))) {
            Some((name, style)) if name.ends_with(".css") => writeln!(out, "<style>\n{style}</style>")?,
            Some((_, script)) => writeln!(out, "<script>\n{script}</script>")?,
            // The calculator is a page of its own, which does not travel with this file.
            None if line.contains(r#"href="difficulty.html""#) => {}
            None => out.write_all(line.as_bytes())?,
        }
    }
    Ok(())
}

/// Spells `<` as an escape. JSON has it only inside strings, and without it nothing can end a script element.
struct InScript<'a>(&'a mut dyn Write);

impl Write for InScript<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (index, piece) in bytes.split(|&byte| byte == b'<').enumerate() {
            if index > 0 {
                self.0.write_all(br"\u003c")?;
            }
            self.0.write_all(piece)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(json: &str) -> String {
        let mut out = Vec::new();
        write_page(&mut out, |out| out.write_all(json.as_bytes())).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn markup_in_the_result_stays_inside_it() {
        let result = serde_json::json!({ "maze": "</script><!--<script>alert(1)</SCRIPT>" });
        let page = page(&result.to_string());
        let (embedded, _) = page.split_once(RESULT_TAG).unwrap().1.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<serde_json::Value>(embedded).unwrap(), result);
    }

    #[test]
    fn the_page_refers_to_no_other_file() {
        let page = page("{}");
        assert!(!page.contains(" src=\""));
        assert!(page.split(" href=\"").skip(1).all(|target| target.starts_with("data:")));
    }

    #[test]
    fn every_file_is_inlined_and_cannot_end_its_element() {
        let page = page("{}");
        for (name, text) in FILES {
            assert!(page.contains(text), "{name} is not used");
            assert!(["</script", "</style", "<!--"].iter().all(|end| !text.to_lowercase().contains(end)), "{name}");
        }
    }
}
