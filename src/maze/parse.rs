//! Reading a maze in its printed form.

use std::str::FromStr;

use super::{Block, Format, Maze, Port, Side, Terminal};

fn terminal(text: &str) -> Option<Terminal> {
    let side = [Side::E, Side::W, Side::N, Side::S, Side::C][" EWNSC".find(text.get(..1)?)?.checked_sub(1)?];
    Some(Terminal::new(side, text[1..].parse().ok()?))
}

fn printed(text: &str) -> Option<Maze> {
    let (mut format, mut ports) = (Format::ThreeBlock, Vec::new());
    for section in text.split(';') {
        let (name, body) = section.split_once(':')?;
        let block = *Block::ALL.iter().find(|block| block.name() == name.trim())?;
        if block == Block::Zero {
            format = Format::FourBlock;
        }
        for port in body.split(',').map(str::trim).filter(|&port| port != "(none)") {
            let (from, to) = port.split_once("->").or(port.split_once('-'))?;
            let (from, to) = (terminal(from)?, terminal(to)?);
            ports.push(Port { block, from, to });
            if !port.contains('>') {
                ports.push(Port { block, from: to, to: from });
            }
        }
    }
    Some(Maze::new(format, ports))
}

impl FromStr for Maze {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Maze> {
        printed(text).ok_or_else(|| anyhow::anyhow!("not a maze in printed form"))
    }
}
