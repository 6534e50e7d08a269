//! Sizing up a tree that is too large to walk: each level is thinned to a sample that stands for all of it.

pub struct Sample<Node> {
    pub node: Node,
    /// How many nodes of its level it stands for.
    pub weight: f64,
}

/// At most about `count` of the samples, evenly spaced by the work that each promises, with the same expected total.
pub fn thinned<Node>(
    mut samples: Vec<Sample<Node>>,
    count: usize,
    promise: impl Fn(&Node) -> f64,
) -> Vec<Sample<Node>> {
    if samples.len() <= count {
        return samples;
    }
    let work = |sample: &Sample<Node>| sample.weight * promise(&sample.node);
    let spacing = samples.iter().map(work).sum::<f64>() / count as f64;
    let mut due = 0.5;
    samples.retain_mut(|sample| {
        let chance = (work(sample) / spacing).min(1.0);
        sample.weight /= chance;
        due += chance;
        let kept = due >= 1.0;
        due -= f64::from(u8::from(kept));
        kept
    });
    samples
}
