use std::ops::Range;

use crate::batch::Batch;
use crate::block::Block;
use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A test that has one outcome, whatever the inputs are.
    ///
    /// `LEFT(A1,1)=4` is never true, because `LEFT` gives text and no text equals a number.
    /// `OR(A1<>"cash",A1<>"card")` is always true. `3<A1<9` compares `TRUE` or `FALSE` with 9.
    ///
    /// This is a proof, like `dead-branch`. It knows the types and simple bounds of functions, and
    /// follows references into other formulas: if `B1` is `=MAX(A1,0)`, then `B1<0` is never true.
    "constant-condition", Error, by_default: true, Blocks(check)
}

fn check(_: &Survey, batch: &Batch, report: &mut Report) {
    for (block, proofs) in batch.proofs() {
        // A test of deleted cells is for `broken-reference` to report.
        let constants = proofs
            .constants
            .iter()
            .filter(|test| !block.is_broken_in(&test.span) && !asks_if_found(block, &test.span));
        let constants: Vec<_> = constants.collect();
        let Some((first, others)) = constants.split_first() else { continue };
        let verdict = |outcome| if outcome { "always true" } else { "never true" };
        report.add(block.area, |finding| {
            finding
                .label(&first.span, verdict(first.outcome))
                .help("correct the test, or remove it");
            for other in others {
                finding.label(&other.span, verdict(other.outcome));
            }
            let because = first
                .reason
                .as_ref()
                .map(|(part, known)| format!(": `{}` {known}", block.spelling(part)));
            format!(
                "`{}` is {}{}",
                block.spelling(&first.span),
                verdict(first.outcome),
                because.unwrap_or_default()
            )
        });
    }
}

/// `IFERROR(FIND("x",A1)>0,FALSE)` has two outcomes, of which the second is the error's.
fn asks_if_found(block: &Block, test: &Range<usize>) -> bool {
    let searches = block.calls(&["FIND", "SEARCH", "MATCH", "XMATCH"]);
    let catches = block.calls(&["IFERROR", "IFNA", "ISERROR", "ISERR", "ISNA"]);
    let mut guarded = catches.iter().filter_map(|call| call.args.first());
    searches.iter().any(|call| test.contains(&call.span.start))
        && guarded.any(|value| value.span.contains(&test.start))
}
