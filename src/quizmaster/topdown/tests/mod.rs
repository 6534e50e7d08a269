//! The checker's tests live here, since they need the search's writer and the solvers.

mod port_proofs;

use std::fs;
use std::path::Path;

use super::bytes::{Bytes, Frame};
use crate::maze::{Maze, PortSpace};
use crate::proof::format::{Header, Part};
use crate::proof::verify;

/// A whole proof. Each list of records has its end.
pub fn file_of_version_2(
    header: &Header,
    champion: &Option<(Maze, u64)>,
    prelude: &[u8],
    segments: &[(usize, Vec<u8>)],
) -> Vec<u8> {
    part_of_version_2((1, 1), header, champion, prelude, segments)
}

pub fn part_of_version_2(
    (number, count): (usize, usize),
    header: &Header,
    champion: &Option<(Maze, u64)>,
    prelude: &[u8],
    segments: &[(usize, Vec<u8>)],
) -> Vec<u8> {
    let part = Part {
        number,
        count,
        champion: champion.clone(),
        segments: segments.len(),
    };
    let mut frames = vec![
        [&Bytes::header_with_fans(header).0, prelude].concat(),
        Bytes::part(PortSpace::new(header.nterm), &part).0,
    ];
    for (lane, records) in segments {
        let mut number = Bytes::default();
        number.counts([*lane]);
        frames.push([&number.0[..], records].concat());
    }
    let mut file = b"repeated-maze proof 2\n".to_vec();
    for content in frames {
        let mut frame = Frame::begin(&mut file, content.len() as u64).unwrap();
        frame.add(&content).and_then(|()| frame.end()).unwrap();
    }
    file
}

pub fn refusal(bytes: &[u8]) -> String {
    format!("{:#}", verify(bytes).expect_err("the proof was accepted"))
}

fn assert_every_cut_and_change_is_refused(good: &[u8]) {
    assert!(verify(good).is_ok());
    for place in 0..good.len() {
        let (cut, changed) = match place {
            ..20 => ("not a proof", "not a proof"),
            20..22 => ("ends too early", "version is not"),
            _ => ("cut short or damaged", "damaged"),
        };
        assert!(refusal(&good[..place]).contains(cut), "{place}");
        for flip in [0x04, 0x08, 0x80] {
            let mut bytes = good.to_vec();
            bytes[place] ^= flip;
            assert!(refusal(&bytes).contains(changed), "{place}: {}", refusal(&bytes));
        }
    }
    assert!(refusal(&[good, b"\n"].concat()).contains("goes on after"));
}

#[test]
fn every_cut_and_every_changed_byte_of_version_2_is_refused() {
    assert_every_cut_and_change_is_refused(include_bytes!("../../../../tests/samples/v2-ports.proof"));
}

#[test]
fn the_checker_imports_nothing_but_maze() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/proof");
    let (mut paths, mut imports) = (vec![root.clone()], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let (source, name) = (fs::read_to_string(&path).unwrap(), path.display());
        for import in source.split("crate::").skip(1) {
            assert!(import.starts_with("maze::") || import.starts_with("proof::"), "{name}");
            imports += 1;
        }
        let ways_out = [
            "super::super",
            "{super",
            " super,",
            "#[path",
            "include!",
            "crate as",
            "extern crate",
        ];
        assert!(!ways_out.iter().any(|way| source.contains(way)), "{name}");
        assert!(path != root.join("mod.rs") || !source.contains("super"), "{name}");
    }
    assert!(imports > 10);
}
