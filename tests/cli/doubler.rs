//! Mazes with very long paths of known length: a counter that starts at 1, doubles in each stage, and is drained.

/// A one-way maze, with `extra` ports in its normal block.
pub fn maze(stages: u32, extra: &str) -> String {
    let (mut normal, mut nx, mut ny) = ("W0->E2".to_owned(), String::new(), String::new());
    for stage in 0..stages {
        let [p, q, r, s, next] = [2, 3, 4, 5, 6].map(|offset| 4 * stage + offset);
        // Trade each x for two y, then each y for an x.
        normal += &format!(", E{p}->N{p}, S{p}->N{q}, S{q}->W{p}, W{q}->S{r}, N{r}->E{q}, S{s}->W{next}");
        nx += &format!("E{p}->E{q}, ");
        ny += &format!("N{r}->N{s}, ");
    }
    let last = 4 * stages + 2;
    format!("normal: {normal}, E{last}->W{last}, {extra}; nx: {nx}E{last}->E1; ny: {ny}")
}

/// A maze that stays undecided, with `extra` ports in its normal block.
pub fn undecided(extra: &str) -> String {
    include_str!("../mazes/collatz-like.maze").replace("normal:", &format!("normal: {extra},"))
}

pub fn length(stages: u32) -> u64 {
    (8 << stages) + 4 * u64::from(stages) - 5
}

/// Extra ports for `count` ways along the diagonal, each for ever through a cycle of 2·`period` terminals.
/// Each of those has a second way in, never taken, so that a search must remember all its states.
pub fn diagonals(count: u32, period: u32) -> String {
    let turn = |first: u32, i: u32| {
        format!(
            ", W{0}->N{0}, S{0}->E{1}, W999->W{0}, S999->S{0}",
            first + i,
            first + (i + 1) % period
        )
    };
    let way = |first: u32| format!("W0->W{first}") + &(0..period).map(|i| turn(first, i)).collect::<String>();
    (0..count)
        .map(|number| way(1000 + number * period))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Extra ports that fill the whole quarter plane.
pub const FLOOD: &str = "W0->W1000, W1000->E1000, W1000->N1000, S1000->W1000";
