//! What `search --anneal` finds from nothing in a given time: the median of seeds 1 to 5.
//!
//! The whole table takes half an hour. `ANNEAL_SECONDS=5 ANNEAL_NTERMS=3,4` makes it shorter.

#[allow(dead_code, reason = "each benchmark uses a part of it")]
mod support;

const TARGETS: [(&str, u64); 6] = [("2", 25), ("3", 90), ("4", 175), ("5", 430), ("6", 800), ("8", 2400)];

fn setting(name: &str, default: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| default.to_owned())
}

fn length(nterm: &str, seed: u64, seconds: &str) -> u64 {
    let args = [
        "search",
        nterm,
        "--anneal",
        &seed.to_string(),
        "--time-limit",
        seconds,
        "--length-only",
        "--json",
    ];
    let result: serde_json::Value = serde_json::from_str(&support::stdout(&args)).expect("the search prints JSON");
    result["length"].as_u64().expect("the search finds a maze")
}

fn main() {
    if !support::is_measuring() {
        return;
    }
    let seconds = setting("ANNEAL_SECONDS", "60");
    for nterm in setting("ANNEAL_NTERMS", "2,3,4,5,6,8").split(',') {
        let lengths: Vec<u64> = (1..=5).map(|seed| length(nterm, seed, &seconds)).collect();
        let median = support::median(lengths.iter().map(|&length| length as f64).collect());
        let target = TARGETS.iter().find(|(listed, _)| *listed == nterm);
        let target = target.map_or(String::new(), |(_, length)| format!("   target at 60 s: {length}"));
        println!("search {nterm} --anneal 1..5 --time-limit {seconds}: median {median} of {lengths:?}{target}");
    }
    let printing = ["search", "8", "--anneal", "1", "--time-limit", &seconds];
    if let Some(megabytes) = support::peak_megabytes(&printing) {
        println!("{}: {megabytes:.0} MB   target: 500 MB", printing.join(" "));
    }
}
