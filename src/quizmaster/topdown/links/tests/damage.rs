//! A good proof of nterm 2, damaged in each way. Each file gets right checksums.

use std::sync::LazyLock;

use super::{header, records_of, tree};
use crate::maze::{Maze, PortSpace};
use crate::proof::format::Header;
use crate::proof::format::link_record::*;
use crate::proof::inner::{LinkTree, Reader, Space};
use crate::proof::verify;
use crate::quizmaster::topdown::tests::{file_of_version_2, part_of_version_2, refusal};

#[derive(Clone)]
struct Proof {
    header: Header,
    champion: Option<(Maze, u64)>,
    prelude: Vec<u8>,
    segments: Vec<(usize, Vec<u8>)>,
}

static GOOD: LazyLock<Proof> = LazyLock::new(|| {
    let prelude = tree(2, None, 25, Some(30));
    let segment = |&lane| [tree(2, Some(lane), 25, None).records, vec![END]].concat();
    Proof {
        header: header(2),
        champion: Some((records_of(2).remove(0), 25)),
        segments: prelude.lanes.iter().map(segment).enumerate().collect(),
        prelude: [prelude.records, vec![END]].concat(),
    }
});

impl Proof {
    fn bytes(&self) -> Vec<u8> {
        file_of_version_2(&self.header, &self.champion, &self.prelude, &self.segments)
    }

    /// The records of the first segment that has one with this head, from that one on.
    fn first(&mut self, head: u8) -> &mut [u8] {
        let space = Space::new(self.header.clone()).unwrap();
        let prelude = LinkTree::new(&space, 25, LinkTree::root(&space).unwrap());
        let lanes = prelude.check(&mut Reader::new(&self.prelude[..], 0)).unwrap();
        for ((_, records), lane) in self.segments.iter_mut().zip(lanes) {
            let (mut tree, mut rest) = (LinkTree::new(&space, 25, lane), &records[..]);
            while rest[0] != head && rest[0] != END {
                tree.record(&mut Reader::new(&mut rest, 0)).unwrap();
            }
            if rest[0] == head {
                let place = records.len() - rest.len();
                return &mut records[place..];
            }
        }
        panic!("no record {head}")
    }
}

#[track_caller]
fn assert_refused(expected: &str, damage: impl FnOnce(&mut Proof)) {
    let mut proof = GOOD.clone();
    damage(&mut proof);
    let refusal = refusal(&proof.bytes());
    assert!(refusal.contains(expected) && !refusal.contains("damaged"), "{refusal}");
}

#[track_caller]
fn assert_prelude_refused(expected: &str, records: &[u8]) {
    assert_refused(expected, |proof| proof.prelude = records.into());
}

fn index(text: &str) -> u8 {
    PortSpace::new(2).index(text.parse::<Maze>().unwrap().ports()[0]) as u8
}

#[test]
fn the_good_proof_is_accepted_with_its_segments_in_any_order() {
    let mut proof = GOOD.clone();
    proof.segments.reverse();
    assert_eq!(verify(&proof.bytes()[..]).unwrap().champion, GOOD.champion);
}

#[test]
fn the_prelude_is_checked_with_the_longest_champion_in_any_order_of_parts() {
    // The whole tree is the prelude, so it needs all of 25.
    let prelude = [tree(2, None, 25, None).records, vec![END]].concat();
    let part = |number, champion| part_of_version_2((number, 3), &GOOD.header, &champion, &prelude, &[]);
    let short = Some(("W0->W1".parse().unwrap(), 1));
    let [long, short, none] =
        [(1, GOOD.champion.clone()), (2, short), (3, None)].map(|(number, champion)| part(number, champion));
    for parts in [[&long, &short, &none], [&short, &long, &none], [&none, &short, &long]] {
        assert_eq!(
            verify(&parts.map(Vec::clone).concat()[..]).unwrap().champion,
            GOOD.champion
        );
    }
    for parts in [[&short, &none], [&none, &short]] {
        assert!(refusal(&parts.map(Vec::clone).concat()).contains("too many for 1 steps"));
    }
}

#[test]
fn a_last_frame_that_is_shorter_than_it_says_is_refused() {
    let mut bytes = GOOD.bytes();
    // Its lane takes two bytes, and its checksum eight. Before them stands the highest byte of its length.
    let place = bytes.len() - GOOD.segments.last().unwrap().1.len() - 11;
    bytes[place] = 1;
    assert!(refusal(&bytes).contains("a frame ends too early"));
}

#[test]
fn each_lane_needs_its_own_segment_once() {
    assert_refused("2 of 345 lanes are missing: 7, 9", |proof| {
        proof.segments.retain(|segment| ![7, 9].contains(&segment.0))
    });
    assert_refused("lane 3 is given twice", |proof| {
        proof.segments[4] = proof.segments[3].clone()
    });
    assert_refused("more segments than", |proof| proof.segments.push((3, vec![])));
    assert_refused("has no lane 345", |proof| proof.segments[0].0 = 345);
    assert_refused("only the prelude", |proof| proof.segments[0].1 = vec![LANE, END]);
    assert_refused("unsettled nodes: 1", |proof| proof.segments[0].1 = vec![END]);
    assert_prelude_refused("finds no node", &[LANE, LANE, END]);
    assert_prelude_refused("no record begins with 172", &[END + 1]);
}

#[test]
fn a_wrong_header_or_champion_is_refused() {
    assert_refused("has no port limit", |proof| proof.header.max_ports = Some(20));
    assert_refused("limit of nterm 3", |proof| proof.header = header(4));
    assert_refused("a fan that the header lacks", |proof| proof.header.fans.truncate(2));
    assert_refused("a symmetry that the header lacks", |proof| {
        proof.header.symmetries.clear()
    });
    assert_refused("does not have 26 steps", |proof| {
        proof.champion.as_mut().unwrap().1 = 26
    });
    assert_refused("too many for 0 steps", |proof| proof.champion = None);
    let shorter = "E0->S1, E1->N0, W0->N0, W1->E1, N1->S0, S0->W0, S0->N1, S1->W1";
    assert_refused("too many for 21 steps", |proof| {
        proof.champion = Some((shorter.parse().unwrap(), 21))
    });
}

#[test]
fn a_split_must_name_an_open_link_and_true_symmetries() {
    let [down, up] = ["W0->S0", "S0->W1"].map(index);
    assert_prelude_refused("not open", &[index("W0->W0")]);
    assert_prelude_refused("not open", &[down, down]);
    assert_prelude_refused("not open", &[down, LANE, down]);
    assert_prelude_refused("no link has the index 72", &[72]);
    assert_prelude_refused("not open", &[PORT_SPLIT, down, PORT_SPLIT, down]);
    assert_prelude_refused("not open", &[PORT_SPLIT, down, LANE, PORT_SPLIT, down]);
    // The second symmetry swaps N0 and N1.
    assert_prelude_refused("does not fix", &[down, SYMMETRIC_SPLIT, up, 2]);
    assert_prelude_refused("does not fix", &[down, LANE, SYMMETRIC_SPLIT, up, 2]);
    assert_prelude_refused("does not fix", &[PORT_SPLIT, down, LANE, SYMMETRIC_SPLIT, up, 2]);
}

#[test]
fn a_false_leaf_is_refused() {
    assert_prelude_refused("fan 0 does not show", &[FIRST_FAN_LEAF]);
    assert_prelude_refused("fan 1 does not show", &[FIRST_FAN_LEAF + 3]);
    assert_refused("fan 0 does not show", |proof| {
        proof.first(FIRST_FAN_LEAF + 4)[0] = FIRST_FAN_LEAF
    });
    assert_prelude_refused("allows all its forced links", &[EMPTY_LEAF]);
    assert_prelude_refused("no path in its region", &[NEAR_LEAF, 0xff, 0xff]);
    assert_refused("no path in its region", |proof| {
        proof.first(NEAR_LEAF)[1..3].copy_from_slice(&[1, 0])
    });
    // A link is not a port.
    assert_prelude_refused("give no path within 25", &[index("W0->W1"), SOLVED_LEAF]);
}

#[test]
fn a_counted_path_must_be_forced_whole_and_short() {
    let [out, back] = ["W0->E0", "E0->W1"].map(index);
    assert_prelude_refused("which is not forced", &[COUNTED_LEAF, 1, index("W0->W1")]);
    assert_prelude_refused("does not begin where it stands", &[back, COUNTED_LEAF, 1, back]);
    assert_prelude_refused("does not end at the goal", &[out, COUNTED_LEAF, 1, out]);
    assert_refused("does not end at the goal", |proof| proof.first(COUNTED_LEAF)[1] -= 1);
    let home = index("E1->W1");
    let far_and_back = [&[out, back, home, COUNTED_LEAF, 10][..], &[out; 5], &[back], &[home; 4]].concat();
    assert_prelude_refused("too many for 25", &far_and_back);
}

#[test]
fn a_drop_may_touch_only_few_states() {
    let east = index("W0->E0");
    assert_prelude_refused("too many for 25", &[east, index("W0->N0"), DROP]);
    assert_refused("too many for 25", |proof| proof.first(DROP_IN_REGION)[1..3].fill(0xff));
}
