//! Some blocks, parsed. Each batch goes through every rule and is then dropped, so a formula is
//! parsed once, and the trees of a large workbook are never all in memory.

use std::cell::OnceCell;

use rayon::prelude::*;

use crate::block::{Block, spelled};
use crate::proof::{Proofs, Prover};
use crate::survey::{Rectangle, Survey};

/// Few enough for their trees to stay in the processor's cache.
const BLOCKS: usize = 256;

pub struct Batch<'a> {
    survey: &'a Survey<'a>,
    pub blocks: Vec<Block<'a>>,
    proofs: OnceCell<Vec<Proofs>>,
}

impl<'a> Batch<'a> {
    /// What `visit` gives for each batch of a workbook, in order.
    pub fn map<T: Send>(survey: &Survey, visit: impl Fn(&Batch) -> T + Sync) -> Vec<T> {
        Self::map_some(survey, &survey.rectangles, visit)
    }

    /// The same for some of its blocks.
    pub fn map_some<T: Send>(
        survey: &Survey,
        rectangles: &[Rectangle],
        visit: impl Fn(&Batch) -> T + Sync,
    ) -> Vec<T> {
        let batches = rectangles.par_chunks(BLOCKS).map(|rectangles| {
            let texts: Vec<String> =
                rectangles.iter().map(|(area, formula)| spelled(formula, area.corner())).collect();
            let blocks = rectangles
                .iter()
                .zip(&texts)
                .map(|((area, formula), text)| Block::new(*area, formula, text));
            visit(&Batch { survey, blocks: blocks.collect(), proofs: OnceCell::new() })
        });
        batches.collect()
    }

    /// Each block with what the path analysis proves of it.
    pub fn proofs(&self) -> impl Iterator<Item = (&Block<'a>, &Proofs)> {
        let prove = || {
            let prover = Prover::new(self.survey.book, &self.survey.names);
            self.blocks.iter().map(|block| prover.prove(block)).collect()
        };
        self.blocks.iter().zip(self.proofs.get_or_init(prove))
    }
}
