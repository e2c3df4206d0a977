use crate::report::Report;
use crate::survey::Survey;

rule! {
    /// A formula that works on a whole range, but is stored as one that takes a single cell of it.
    ///
    /// A library stores `=SUM(A1:A9*B1:B9)` or `=UNIQUE(A1:A9)` as a plain formula unless it is told
    /// otherwise. Excel then reads it as `=SUM(@A1:A9*@B1:B9)`, or keeps only the first result.
    ///
    /// A file that Excel itself saved means what it says, and gets no finding.
    "implicit-intersection", Warning, by_default: true, Book(check)
}

fn check(survey: &Survey, report: &mut Report) {
    for &(area, _) in survey
        .rectangles
        .iter()
        .filter(|(area, _)| survey.book.truncated().first_in(*area).is_some())
    {
        report.add(area, |finding| {
            finding.help("store it as a dynamic array formula; if one value is meant, write `@` or name the cell");
            "Excel will cut a range or an array in this formula down to one value".into()
        });
    }
}
