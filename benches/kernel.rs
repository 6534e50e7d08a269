//! The bitboard kernel against a plain hash-set search of the same window, on mazes that top-down search meets.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use repeated_maze::internal::{GOAL, Instructions, Kernel, Move, PackedStack, PortSet, PortSpace, Reach, START};
use rustc_hash::FxHashSet;

const SAMPLE: usize = 2000;

type SolveAll<'a> = &'a dyn Fn() -> Vec<Option<u32>>;

/// The mazes that a real search was about to solve when it stopped.
fn pending_mazes(space: PortSpace, search: &[&str]) -> Vec<PortSet> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let file = folder.path().join("checkpoint");
    support::time(
        &[
            search,
            &["--max-mazes", "150000", "--checkpoint", &file.display().to_string()],
        ]
        .concat(),
    );
    let text = std::fs::read_to_string(file).expect("a checkpoint");
    let work: serde_json::Value = serde_json::from_str(text.lines().nth(2).expect("a third line")).expect("JSON");
    let lanes = work[1]
        .as_array()
        .expect("a queue")
        .iter()
        .map(|unit| unit["slice"]["pending"].clone());
    let nodes = lanes.flat_map(|lane| {
        serde_json::from_value::<PackedStack>(lane)
            .expect("a lane")
            .nodes(space)
    });
    let mazes: Vec<PortSet> = nodes.map(|node| node.allowed).collect();
    mazes.iter().step_by(mazes.len() / SAMPLE).cloned().collect()
}

/// Backward, as the kernel goes, so that both visit the same states. `entering` has each plane's reversed moves.
fn plain_length(entering: &[Vec<Move>]) -> Option<u32> {
    let mut layer = vec![(GOAL, 0u8, 0u8)];
    let mut seen = FxHashSet::from_iter(layer.iter().copied());
    for length in 1.. {
        let mut next = Vec::new();
        for &(plane, a, b) in &layer {
            for step in entering[plane as usize]
                .iter()
                .filter(|step| step.a.allows(a.into()) && step.b.allows(b.into()))
            {
                let state = (
                    step.to,
                    a.wrapping_add(step.a.delta() as u8),
                    b.wrapping_add(step.b.delta() as u8),
                );
                if state == (START, 0, 0) {
                    return Some(length);
                }
                if state.1 < 16 && state.2 < 16 && seen.insert(state) {
                    next.push(state);
                }
            }
        }
        if next.is_empty() {
            break;
        }
        layer = next;
    }
    None
}

fn entering(space: PortSpace, maze: &PortSet) -> Vec<Vec<Move>> {
    let mut by_plane = vec![Vec::new(); 2 * space.nterm()];
    for step in maze.iter().map(|port| Move::in_space(space, port).reversed()) {
        by_plane[step.from as usize].push(step);
    }
    by_plane
}

fn compare(criterion: &mut Criterion, nterm: usize, search: &[&str]) {
    let space = PortSpace::new(nterm);
    let mazes = pending_mazes(space, search);
    let compiled: Vec<_> = mazes.iter().map(|maze| entering(space, maze)).collect();
    let plain = || compiled.iter().map(|moves| plain_length(moves)).collect::<Vec<_>>();
    let on_kernel = |instructions| {
        let mut kernel = Kernel::new(space, instructions);
        let length = |maze| {
            if let Reach::Start(length) = kernel.reach(maze, u32::MAX) {
                Some(length)
            } else {
                None
            }
        };
        mazes.iter().map(length).collect::<Vec<_>>()
    };
    let solvers: [(&str, SolveAll); 3] = [
        ("hash set", &plain),
        ("portable", &|| on_kernel(Instructions::Portable)),
        ("fastest", &|| on_kernel(Instructions::fastest())),
    ];
    let mut group = criterion.benchmark_group(search.join(" "));
    group
        .throughput(Throughput::Elements(mazes.len() as u64))
        .sample_size(20);
    group
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    for (name, solve) in solvers {
        assert_eq!(solve(), plain());
        group.bench_function(name, |bencher| bencher.iter(solve));
    }
    group.finish();

    // Side by side, so that noise hits all three alike.
    let seconds = |(_, solve): (&str, SolveAll)| {
        let started = Instant::now();
        black_box(solve());
        started.elapsed().as_secs_f64()
    };
    let rounds: Vec<[f64; 3]> = (0..51).map(|_| solvers.map(seconds)).collect();
    let ratio = |kernel: usize| support::median(rounds.iter().map(|round| round[0] / round[kernel]).collect());
    let fastest = Instructions::fastest().name();
    println!(
        "nterm {nterm}: portable {:.1}×, {fastest} {:.1}× the hash set\n",
        ratio(1),
        ratio(2)
    );
}

fn kernels(criterion: &mut Criterion) {
    compare(criterion, 2, &["search", "2", "--topdown", "--max-aport", "9"]);
    compare(criterion, 3, &["search", "3", "--topdown", "--max-aport", "7"]);
}

criterion_group!(benches, kernels);
criterion_main!(benches);
