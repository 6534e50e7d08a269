//! How `compile` grows with a program on two registers whose rules can all be reached, and what small ones take.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

/// Loops of two rules that double one register into the other, each way in turn.
fn doublers(rules: usize) -> String {
    let count = rules / 2;
    let doubler = |number: usize| {
        let (at, next) = (2 * number, if number + 1 == count { 1 } else { 2 * number + 2 });
        let (empty, doubled) = [("0, y", "x-1, y+2"), ("x, 0", "x+2, y-1")][number % 2];
        format!("f ({empty}, {at}) = f ({empty}, {next})\nf (x, y, {at}) = f ({doubled}, {at})\n")
    };
    (0..count).map(doubler).collect()
}

fn main() {
    if !support::is_measuring() {
        return;
    }
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [small, large] = [2_000, 20_000].map(|rules| {
        let path = folder.path().join(format!("{rules}.hs")).display().to_string();
        std::fs::write(&path, doublers(rules)).expect("the program is written");
        let args = ["compile", &path, "--start", "1,0"];
        assert!(
            support::stdout(&args).matches("->").count() >= rules,
            "no rule is dropped"
        );
        support::row(&format!("compile, {rules} rules"), &args).0
    });
    println!("ten times the rules take {:.1} times as long", large / small);
    let doubler = doublers(2);
    support::row(
        "compile, a start of 10^9",
        &["compile", &doubler, "--start", "1000000000,0"],
    );
    support::row("compile, Fenrir", &["compile", "[1/15, 27/77, 49/3, 10/49, 33/2]"]);
}
