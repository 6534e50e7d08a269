//! A plain prover writes good trees of ports, and the tests damage them. Each file gets a right checksum.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{file_of_version_2, refusal};
use crate::machine::{Machine, Move};
use crate::maze::{Format, Maze, PortIndex, PortSet, PortSpace};
use crate::proof::format::Direction::{Backward, Forward};
use crate::proof::format::{CellSet, Checksum, Fan, Header, Symmetry, Tree, port_record};
use crate::proof::inner::{NumberedInvariants, PortNode, PortTree, Reader, Space, Transition, Walk};
use crate::proof::verify;
use crate::quizmaster::topdown::bytes::Bytes;
use crate::quizmaster::topdown::ports::Records;
use crate::solver::verdict::{Budget, Verdict};
use crate::solver::{bfs, deciders, plain};

#[derive(Clone)]
enum Record {
    Split(Vec<(PortIndex, u128)>),
    Leaf(usize),
    FiniteLeaf,
    Invariant(CellSet),
    Defer(usize),
    Switch(usize),
    Lane,
}

#[derive(Clone)]
struct Proof {
    header: Header,
    champion: Option<(Maze, u64)>,
    records: Vec<Record>,
}

const SPACE: PortSpace = PortSpace::new(2);

fn symmetry(ew: [u16; 2], ns: [u16; 2], reversed: bool) -> Symmetry {
    Symmetry {
        ew: ew.into(),
        ns: ns.into(),
        reversed,
    }
}

impl Proof {
    /// Without a port limit it stops early, and defers what is left.
    fn new(max_ports: Option<usize>, symmetries: Vec<Symmetry>) -> Proof {
        let header = Header {
            nterm: 2,
            max_ports,
            tree: Tree::Ports,
            symmetries,
            fans: Vec::new(),
        };
        let space = Space::new(header.clone()).unwrap();
        let mut proof = Proof {
            header,
            champion: None,
            records: Vec::new(),
        };
        proof.settle(&space, Vec::new(), SPACE.candidates().collect(), &mut 0);
        proof
    }

    fn good() -> Proof {
        let group = [([0, 1], [1, 0], false), ([1, 0], [0, 1], true), ([1, 0], [1, 0], true)];
        Proof::new(
            Some(3),
            group.map(|(ew, ns, reversed)| symmetry(ew, ns, reversed)).into(),
        )
    }

    fn settle(&mut self, space: &Space, mut forced: Vec<PortIndex>, allowed: Vec<PortIndex>, invariants: &mut usize) {
        if self.header.max_ports.is_none() && self.records.len() > 1000 {
            return self.records.push(Record::Defer(1));
        }
        let limit = self.header.max_ports.unwrap_or(SPACE.size());
        let mut node = PortNode {
            forced: PortSet::of(SPACE, forced.iter().copied()),
            allowed: PortSet::of(SPACE, allowed),
        };
        node.drop_loose_ends(space);
        let allowed: Vec<_> = node.allowed.iter().collect();
        let machine = Machine::in_space(SPACE, allowed.iter().copied());
        let path = match bfs::path(machine.moves(), Budget::states(1000)) {
            Verdict::Path(path) => path,
            Verdict::NoPath(_) => return self.records.push(Record::FiniteLeaf),
            Verdict::Undecided { .. } => {
                let bounds = |rung: &deciders::Rung| rung.attempt(machine.moves())?.cell_set();
                let set = deciders::LADDER.iter().rev().take(8).rev().find_map(bounds).unwrap();
                self.records.extend([Record::Invariant(set), Record::Leaf(*invariants)]);
                return *invariants += 1;
            }
        };
        let maze = Maze::new(Format::ThreeBlock, path.ports(&machine));
        let length = path.unfolded().count() as u64;
        if maze.ports().len() <= limit && self.champion.as_ref().is_none_or(|best| best.1 < length) {
            self.champion = Some((maze.clone(), length));
        }
        let tables = space.symmetries((1 << self.header.symmetries.len()) - 1).unwrap();
        let (mut ports, mut children) = (Vec::new(), Vec::new());
        for port in maze.ports().iter().map(|&port| SPACE.index(port)) {
            if !forced.contains(&port) && forced.len() <= limit {
                let fixes =
                    |table: &[PortIndex], set: &[PortIndex]| set.iter().all(|&p| set.contains(&table[p as usize]));
                let group = || {
                    tables
                        .iter()
                        .enumerate()
                        .filter(|(_, table)| fixes(table, &forced) && fixes(table, &allowed))
                };
                let kept =
                    |&other: &PortIndex| other != port && group().all(|(_, table)| table[port as usize] != other);
                children.push((forced.clone(), allowed.iter().copied().filter(kept).collect()));
                ports.push((port, group().map(|(number, _)| 1 << number).sum()));
                forced.push(port);
            }
        }
        self.records.push(Record::Split(ports));
        children
            .into_iter()
            .rev()
            .for_each(|(forced, allowed)| self.settle(space, forced, allowed, invariants));
    }

    fn records(&self) -> Vec<u8> {
        let mut records = Records::default();
        for record in &self.records {
            match record {
                Record::Split(ports) => records.split(ports),
                Record::Leaf(number) => records.open(port_record::LEAF, *number),
                Record::FiniteLeaf => records.finite_leaf(),
                Record::Invariant(set) => records.invariant_leaf(set),
                Record::Defer(stack) => records.defer(*stack),
                Record::Switch(stack) => records.switch(*stack),
                Record::Lane => records.lane(),
            }
        }
        records.open(port_record::END, 0);
        records.0.0
    }

    /// A file of version 1.
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Bytes(b"repeated-maze proof 1\n".into());
        bytes.header(&self.header);
        bytes.champion(PortSpace::new(self.header.nterm), &self.champion);
        bytes.0.extend(self.records());
        let mut checksum = Checksum::EMPTY;
        bytes.0.iter().for_each(|&byte| checksum.add(byte));
        [&bytes.0[..], &checksum.0.to_le_bytes()].concat()
    }

    /// The root is the only lane.
    fn bytes_of_version_2(&self) -> Vec<u8> {
        let prelude = [port_record::LANE as u8, port_record::END as u8];
        file_of_version_2(&self.header, &self.champion, &prelude, &[(0, self.records())])
    }

    fn first_invariant(&mut self) -> &mut CellSet {
        self.records
            .iter_mut()
            .find_map(|record| {
                if let Record::Invariant(set) = record {
                    Some(set)
                } else {
                    None
                }
            })
            .unwrap()
    }
}

#[track_caller]
fn assert_refused(expected: &str, damage: impl FnOnce(&mut Proof)) {
    let mut proof = Proof::good();
    damage(&mut proof);
    let refusal = refusal(&proof.bytes());
    assert!(
        refusal.starts_with("the proof is invalid: at byte ") && refusal.contains(expected),
        "{refusal}"
    );
}

fn index(text: &str) -> PortIndex {
    SPACE.index(text.parse::<Maze>().unwrap().ports()[0])
}

#[test]
fn good_proofs_are_accepted() {
    let length = |proof: Proof| verify(&proof.bytes()[..]).unwrap().champion.map(|champion| champion.1);
    assert_eq!(length(Proof::good()), Some(3));
    assert_eq!(
        [0, 1, 2, 4].map(|limit| length(Proof::new(Some(limit), Vec::new()))),
        [None, Some(1), Some(2), Some(5)]
    );
}

#[test]
fn a_deferred_node_must_still_be_settled() {
    let mut proof = Proof::good();
    proof.records.splice(0..0, [Record::Defer(9), Record::Switch(9)]);
    assert!(verify(&proof.bytes()[..]).is_ok());
    assert_refused("unsettled nodes: 1", |proof| proof.records = vec![Record::Defer(9)]);
    assert_refused("finds no node", |proof| proof.records.insert(0, Record::Switch(9)));
    assert_refused("no record begins", |proof| {
        proof.records.insert(0, Record::Defer(1 << 40))
    });
}

#[test]
fn a_missing_or_spare_child_is_refused() {
    assert_refused("unsettled nodes: 1", |proof| drop(proof.records.pop()));
    assert_refused("finds no node", |proof| proof.records.push(Record::FiniteLeaf));
}

#[test]
fn a_split_must_solve_and_name_open_ports() {
    let root = |ports: &[&str]| Record::Split(ports.iter().map(|text| (index(text), 0)).collect());
    assert_refused("no path within 3 steps", |proof| {
        proof.records[0] = root(&["normal: W0->E1"])
    });
    assert_refused("no path within 3 steps", |proof| proof.records[0] = root(&[]));
    assert_refused("not open", |proof| {
        proof.records[0] = root(&["normal: W0->W1", "normal: W0->W1"])
    });
    assert_refused("not open", |proof| proof.records[0] = root(&["normal: W0->W0"]));
    assert_refused("beyond the port limit", |proof| {
        proof.records[0] = Record::Split((1..6).map(|p| (p, 0)).collect())
    });
}

#[test]
fn a_false_leaf_is_refused() {
    assert_refused("said to be finite has a path", |proof| {
        proof.records = vec![Record::FiniteLeaf]
    });
    assert_refused("not yet stated", |proof| proof.records = vec![Record::Leaf(0)]);
    assert_refused("is not closed", |proof| {
        proof.records = vec![Record::Invariant(proof.first_invariant().clone()), Record::Leaf(0)];
    });
    assert_refused("is not closed", |proof| {
        let set = proof.first_invariant();
        let origin = set.direction.source().plane * set.cells.len() / 4;
        for cell in (0..set.cells.len()).filter(|&cell| cell != origin) {
            set.cells[cell] = None;
        }
        let set = set.clone();
        for record in proof
            .records
            .iter_mut()
            .filter(|record| matches!(record, Record::Invariant(_)))
        {
            *record = Record::Invariant(set.clone());
        }
    });
    assert_refused("does not separate", |proof| proof.first_invariant().cells.fill(None));
    assert_refused("does not separate", |proof| {
        let set = proof.first_invariant();
        set.cells.fill(Some(vec![None; set.forms.len()]))
    });
    assert_refused("does not separate", |proof| {
        let set = proof.first_invariant();
        set.direction = if set.direction == Forward { Backward } else { Forward };
    });
    assert_refused("can be at most", |proof| proof.first_invariant().modulus = 1 << 30);
}

#[test]
fn an_unjustified_symmetry_is_refused() {
    assert_refused("moves the start", |proof| {
        proof.header.symmetries[0] = symmetry([1, 0], [0, 1], false)
    });
    assert_refused("moves the start", |proof| {
        proof.header.symmetries[0] = symmetry([0, 1], [0, 1], true)
    });
    assert_refused("two terminals one index", |proof| {
        proof.header.symmetries[0] = symmetry([0, 1], [0, 0], false)
    });
    assert_refused("the header lacks", |proof| proof.header.symmetries.clear());
    // The root's group serves for its first child, but does not fix the port that the second is forced to have.
    let ports = vec![(index("normal: W0->S0"), 1), (index("normal: S0->W1"), 1)];
    assert_refused("symmetry does not fix", |proof| proof.records[0] = Record::Split(ports));
    let lopsided = vec![(index("normal: W0->S0"), 0), (index("normal: W0->W1"), 0)];
    let below = [
        Record::Split(lopsided),
        Record::Defer(1),
        Record::Split(vec![(index("normal: W0->W1"), 1)]),
    ];
    assert_refused("symmetry does not fix", |proof| proof.records = below.into());
}

#[test]
fn a_wrong_champion_or_bound_is_refused() {
    let champion = |text: &str, length| Some((text.parse().unwrap(), length));
    for length in [2, 4] {
        assert_refused("champion's shortest path", |proof| {
            proof.champion.as_mut().unwrap().1 = length
        });
    }
    assert_refused("champion's shortest path", |proof| {
        proof.champion = champion("normal: W0->E0", 3)
    });
    assert_refused("limit of 262144 states", |proof| {
        proof.champion = champion("normal: W0->E0", 1 << 30)
    });
    assert_refused("more ports", |proof| {
        proof.champion = Proof::new(Some(4), Vec::new()).champion
    });
    assert_refused("no path within 2 steps", |proof| {
        proof.champion = champion("normal: W0->S0, S0->W1", 2)
    });
    assert_refused("no path within 0 steps", |proof| proof.champion = None);
}

#[test]
fn a_wider_space_is_refused() {
    assert_refused("said to be finite has a path", |proof| proof.header.max_ports = Some(4));
    assert_refused("said to be finite has a path", |proof| proof.header.max_ports = None);
    assert_refused("redundant under a port limit", |proof| {
        proof.header.tree = Tree::PortsWithoutRedundant
    });
    assert_refused("version 1 has no tree of links", |proof| {
        (proof.header.tree, proof.header.max_ports) = (Tree::Links, None)
    });
    assert_refused("which is not open", |proof| {
        *proof = Proof::new(Some(3), Vec::new());
        proof.header.nterm = 3;
    });
}

#[test]
fn a_flood_of_pending_nodes_is_refused() {
    assert_refused("pending nodes pass the checker's limit", |proof| {
        (proof.header.nterm, proof.header.max_ports) = (64, Some(10_000));
        (proof.header.symmetries, proof.champion) = (vec![], None);
        let ports = PortSpace::new(64).candidates().take(10_001).map(|port| (port, 0));
        proof.records = vec![Record::Split(ports.collect())];
    });
}

#[test]
fn version_2_takes_an_invariant_or_a_fan_for_a_leaf() {
    let mut by_invariants = Proof::good();
    let mut by_fans = by_invariants.clone();
    by_invariants
        .records
        .retain(|record| !matches!(record, Record::Leaf(_)));
    by_fans.records.retain(|record| !matches!(record, Record::Invariant(_)));
    for record in &mut by_fans.records {
        if let Record::Leaf(number) = record {
            *number = 0;
        }
    }
    by_fans.header.fans = deciders::fans();
    for proof in [&by_invariants, &by_fans] {
        assert_eq!(
            verify(&proof.bytes_of_version_2()[..]).unwrap().champion,
            proof.champion
        );
    }
    let assert_refused = |proof: &Proof, expected: &str, damage: &dyn Fn(&mut Proof)| {
        let mut proof = proof.clone();
        damage(&mut proof);
        let refusal = refusal(&proof.bytes_of_version_2());
        assert!(
            refusal.starts_with("the proof is invalid") && refusal.contains(expected),
            "{refusal}"
        );
    };
    assert_refused(&by_fans, "no fan shows", &|proof| proof.header.fans.clear());
    assert_refused(&by_fans, "no fan shows", &|proof| proof.records = vec![Record::Leaf(0)]);
    assert_refused(&by_fans, "no record begins with 8", &|proof| {
        proof.records = vec![Record::Leaf(1)]
    });
    assert_refused(&by_fans, "only the prelude", &|proof| {
        proof.records = vec![Record::Lane]
    });
    assert_refused(&by_fans, "must be positive", &|proof| {
        proof.header.fans[0].threshold = 0
    });
    assert_refused(&by_fans, "window passes", &|proof| {
        proof.header.fans[0] = Fan {
            steepest: 9,
            threshold: 9,
            modulus: 9,
        }
    });
    assert_refused(&by_invariants, "is not closed", &|proof| {
        proof.records = vec![Record::Invariant(proof.first_invariant().clone())]
    });
    assert_refused(&by_invariants, "does not separate", &|proof| {
        proof.first_invariant().cells.fill(None)
    });
    assert!(
        refusal(
            &Proof {
                records: vec![Record::Lane],
                ..Proof::good()
            }
            .bytes()
        )
        .contains("no record begins with 7")
    );
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let good = Proof::new(Some(2), Vec::new()).bytes();
    super::assert_every_cut_and_change_is_refused(&good);
}

/// The parts into which the checker divides the space: each leaf, and what each split leaves to no child.
fn parts(proof: &Proof) -> Vec<PortNode> {
    let (space, records) = (Space::new(proof.header.clone()).unwrap(), proof.records());
    let mut reader = Reader::new(&records[..], 0);
    let mut tree = PortTree::new(&space, space.bound(&proof.champion).unwrap(), PortTree::root(&space));
    let (mut parts, mut invariants) = (Vec::new(), NumberedInvariants::default());
    for record in &proof.records {
        let mut node = tree.stack().last().unwrap().clone();
        assert!(invariants.record(&mut tree, &mut reader).unwrap());
        match record {
            Record::Invariant(_) => continue,
            Record::Split(ports) => node.forced.extend(ports.iter().map(|split| split.0)),
            _ => {}
        }
        parts.push(node);
    }
    parts
}

#[test]
fn without_symmetry_the_sizes_of_the_parts_add_up_to_the_space() {
    let mut proof = Proof::new(None, Vec::new());
    assert!(proof.records.len() > 1000);
    let sizes = |proof: &Proof| {
        parts(proof)
            .iter()
            .map(|part| 1 << (part.allowed.count() - part.forced.count()))
            .sum::<u64>()
    };
    assert_eq!(sizes(&proof), 1 << 60);
    proof.header.tree = Tree::PortsWithoutRedundant;
    proof.records = vec![Record::Defer(1)];
    assert_eq!(sizes(&proof), 1 << 56);
}

#[test]
fn without_symmetry_every_maze_without_a_spare_port_lies_in_one_part() {
    let parts = parts(&Proof::new(Some(5), Vec::new()));
    let (mut rng, mut tried) = (ChaCha8Rng::seed_from_u64(3), std::collections::BTreeSet::new());
    for _ in 0..20_000 {
        let machine = Machine::of(&plain::random_maze(2, 10, &mut rng));
        let Verdict::Path(path) = bfs::path(machine.moves(), Budget::states(100)) else {
            continue;
        };
        let maze = Maze::new(Format::ThreeBlock, path.ports(&machine));
        let ports = PortSet::of(SPACE, maze.ports().iter().map(|&port| SPACE.index(port)));
        if ports.count() <= 5 && tried.insert(maze.clone()) {
            let within = |inner: &PortSet, outer: &PortSet| inner.iter().all(|port| outer.contains(port));
            let holding = parts
                .iter()
                .filter(|part| within(&part.forced, &ports) && within(&ports, &part.allowed));
            assert_eq!(holding.count(), 1, "{maze}");
        }
    }
    assert!(tried.len() > 300, "{}", tried.len());
}

#[test]
fn walks_agree_with_the_plain_solver() {
    let mut walk = Walk::default();
    for (maze, answer) in plain::straying_mazes(3, &mut ChaCha8Rng::seed_from_u64(1)).take(3000) {
        let transitions = maze.ports().iter().map(|&port| Transition::of(port, 3));
        assert_eq!(
            walk.shortest_path(3, transitions, answer.length().unwrap_or(20))
                .unwrap(),
            answer.length(),
            "{maze}"
        );
    }
}

/// Membership by the definition, for one state.
fn holds(set: &CellSet, plane: usize, point: [i64; 2]) -> bool {
    let (threshold, classes) = (set.threshold, set.threshold + set.modulus);
    let [a, b] = point
        .map(|value| value as usize)
        .map(|v| v.checked_sub(threshold).map_or(v, |v| threshold + v % set.modulus));
    set.cells[(plane * classes + a) * classes + b]
        .as_ref()
        .is_some_and(|bounds| {
            set.forms
                .iter()
                .zip(bounds)
                .all(|(form, bound)| bound.is_none_or(|most| form[0] * point[0] + form[1] * point[1] <= most))
        })
}

fn leaks_near_the_origin(set: &CellSet, transition: Transition) -> bool {
    let Transition { from, to, a, b } = transition;
    let points = (a.least..=a.most.min(20)).flat_map(|x| (b.least..=b.most.min(20)).map(move |y| [x, y]));
    points
        .filter(|&point| holds(set, from, point))
        .any(|[x, y]| !holds(set, to, [x + a.change, y + b.change]))
}

#[test]
fn closure_accepts_what_deciders_claim_and_nothing_that_leaks() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mazes: Vec<_> = plain::straying_mazes(2, &mut rng).take(4000).collect();
    let (mut closed, mut leaking) = (0, 0);
    for (maze, _) in mazes
        .iter()
        .filter(|(_, answer)| *answer == plain::Answer::Unknown)
        .step_by(12)
    {
        let machine = Machine::in_space(SPACE, maze.ports().iter().map(|&port| SPACE.index(port)));
        for invariant in deciders::LADDER.iter().filter_map(|rung| rung.attempt(machine.moves())) {
            let Some(set) = invariant.cell_set() else { continue };
            let mut bent = set.clone();
            for bound in bent.cells.iter_mut().flatten().flatten().flatten() {
                *bound += if rng.random_ratio(1, 8) {
                    rng.random_range(-3..=3)
                } else {
                    0
                };
            }
            for index in SPACE.candidates() {
                let port = SPACE.port(index);
                let transition = Transition::of(set.direction.orient(port), 2);
                assert!(
                    set.is_closed_under(transition) || !invariant.survives(Move::in_space(SPACE, index)),
                    "{port}: {maze}"
                );
                for set in [&set, &bent] {
                    let (accepted, leaks) = (set.is_closed_under(transition), leaks_near_the_origin(set, transition));
                    assert!(!(accepted && leaks), "{port}: {set:?}");
                    (closed, leaking) = (closed + usize::from(accepted), leaking + usize::from(leaks));
                }
            }
        }
    }
    assert!(closed > 1000 && leaking > 1000, "{closed} closed, {leaking} leaking");
}
