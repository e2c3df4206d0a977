//! Random array formulas, filled down beside long columns: sparse, banded and curved arrays, the memo and
//! the resumed folds all give the bits of the plain path.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

/// Long enough for variances to take one pass.
const ROWS: usize = 600;
/// So many copies pay for every index.
const COPIES: usize = 70;

/// What a column may have besides its ordinary values. The empty text leaves a cell blank.
const ODDITIES: [&str; 9] =
    ["", r#""""#, r#""7""#, r#""x""#, "TRUE", "#N/A", "#DIV/0!", "1E+200", "3.0000000000000004"];

/// The lines of a book that fill a column.
fn column(name: char, ordinary: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let oddities = prop_oneof![Just(Vec::new()), vec((0..ROWS, select(&ODDITIES[..])), 1..4)];
    (vec(ordinary, ROWS), oddities).prop_map(move |(mut values, oddities)| {
        for (row, oddity) in oddities {
            values[row] = oddity.to_owned();
        }
        let filled = (1..).zip(values).filter(|(_, value)| !value.is_empty());
        filled.map(|(row, value)| format!("{name}{row}: {value}\n")).collect()
    })
}

/// Amounts in `A`, small whole numbers in `B`, a few kinds in `C` and many items in `D`.
fn data() -> impl Strategy<Value = String> {
    let amounts = (-500..9000).prop_map(|cents| (f64::from(cents) / 100.0).to_string());
    let wholes = (0..30).prop_map(|whole: i32| whole.to_string());
    let kinds = ("[kK]", 0..12).prop_map(|(letter, kind)| format!("\"{letter}{kind}\""));
    let items = (0..150).prop_map(|item| format!("\"item {item}\""));
    (column('A', amounts), column('B', wholes), column('C', kinds), column('D', items))
        .prop_map(|(a, b, c, d)| a + &b + &c + &d)
}

/// In these shapes `{A}` is a column, `@t` a test, `@v` values, and `A70` a cell of the own row.
const TESTS: &[&str] = &[
    "({D}=D70)",
    "({C}=C70)",
    "(C70<>{C})",
    "({B}=B70)",
    "({B}<>B70)",
    "({A}>A70)",
    "(A70>={A})",
    "({A}<A70/20)",
    "({A}>=A70)*({A}<A70+3)",
    "({B}>28)",
    "({A}<=A70)*({A}+{B}/9>=A70)",
    "(ABS({B}-B70)<=2)",
    "(MOD({B},12)=MOD(B70,12))",
    "({C}&{B}=C70&B70)",
    "ISNUMBER({A})",
    "ISNUMBER(SEARCH(\"M \"&B70&\"?\",{D}))",
    "ISERROR(FIND(D70,{D}))",
    "EXACT({C},C70)",
    "(LEN({D})>$B$1/4)",
    "(ROW({A})<ROW()-40)",
];

const VALUES: &[&str] = &["{A}", "{B}", "{D}", "ROW({A})", "(ROW({A})-2)", "({A}*{B})", "B70"];

const ARRAYS: &[&str] = &[
    "@t",
    "--@t",
    "@t*@t",
    "@t+@t",
    "@t*@v",
    "@v*@t*@t",
    "@v/@t",
    "1/(@t*@t)",
    "@t/@v",
    "@t/COUNTIF({D},{D})",
    "FREQUENCY(IF(@t,@v),@v)",
    "NOT(@t)*@v",
    "IF(@t,@v)",
    r#"IF(@t,@v,"")"#,
    "IF(@t,0,@v)",
    "IF(@t,IF(@t,@v))",
    "IFERROR(@v/@t,-1)",
    "FILTER(@v,@t,0)",
    "SORTBY(@v,@t,-1)",
    "SORTBY(@v,@t)",
    "LET(x,@v,y,@t,x*y)",
    "CHOOSE({1,2},@t,@v)",
    "@t*{AB}",
    "@t*({1,2}=MOD(B70,3))*{AB}",
    "IF(@t,{AB})",
    "TAKE(@t*@v,ROW()+20)",
    "DROP(@v/@t,B70)",
    "INDEX(@t,0,1)",
    "VSTACK(@v+0.5,@t,B70)",
    "IFNA(VSTACK(VSTACK({AB}/2,B70),@v/@t),0)",
    "IF({B}>20,{A},ABS({A})/2)",
];

const OF_ARRAYS: &[&str] = &[
    "SUM(@a)",
    "SUM(1.5,@a)",
    "SUMPRODUCT(@a)",
    "SUMPRODUCT(--@t,@v*1,{A})",
    "SUMPRODUCT({B},@a)",
    "AVERAGE(@a)",
    "MAX(@a)",
    "MIN(@a)",
    "COUNT(@a)",
    "COUNTA(@a)",
    "OR(@a)",
    "AND(@a)",
    "XOR(@a)",
    "MEDIAN(@a)",
    "SMALL(@a,2)",
    "LARGE(@a,3)",
    "AGGREGATE(15,6,@a,1)",
    "STDEV(@a)",
    "MATCH(1,@a,0)",
    "MATCH(TRUE,@a,0)",
    "XMATCH(1,@a,0,-1)",
    "XLOOKUP(B70,@a,{D},0,-1)",
    "LOOKUP(2,@a,{A})",
    "VLOOKUP(TRUE,@a,2,0)",
    "INDEX(@a,B70+1,1)",
    "ROWS(@a)",
    r#"LEN(TEXTJOIN("",TRUE,@a))"#,
];

const OTHERS: &[&str] = &[
    "VAR.P({A})+DEVSQ({B})",
    "CORREL({A},{B})",
    "FORECAST(B70,{A},{B})",
    "MODE({B})+SUM(MODE.MULT({A}))",
    "SUMPRODUCT({A},{B})",
    "CONCAT(UNIQUE({C}),UNIQUE({D}&{B}))",
    "SUMPRODUCT(@t*{1,0},{AB})",
    "GEOMEAN({B}+1)&HARMEAN({B}+1)",
    "SKEW({A})+KURT({B})",
    "NPV(MOD(ROW(),2)/100,{A})",
    "TREND({A},{B},B70)",
    r#"COUNTIFS({A},">"&A70,{B},"<="&B70)"#,
    r#"COUNTIFS({A},"<"&A70,{C},"k1*",{B},">"&B70,{A},">3")"#,
    r#"XMATCH("^"&D70&"$",{D},3)+XMATCH("m "&B70&".",{D},3,-1)"#,
    "VLOOKUP(D70,CHOOSE({1,2},{D},{A}),2,0)",
    "LET(f,LAMBDA(x,SUM(({B}=x)*{A})),f(B70)-f(3))",
    "LET(b,{B},SUM(MAP({1,2},LAMBDA(x,SUM(--(b=x))+MAX(b)*B70))))",
    "SUM(({B}=B70)*RAND())",
];

/// The same rows in every copy, or rows that grow or slide.
const EXTENTS: &[&str] =
    &["@$3:@$590", "@$1:@$600", "@$1:@$700", "@$3:@520", "@$2:@70", "@70:@570"];

/// A shape, with each placeholder replaced by another draw.
fn expand(mut shape: String, draws: &[usize]) -> String {
    let mut draws = draws.iter().cycle();
    for (placeholder, choices) in [("@a", ARRAYS), ("@t", TESTS), ("@v", VALUES)] {
        while shape.contains(placeholder) {
            let choice = choices[draws.next().unwrap() % choices.len()];
            shape = shape.replacen(placeholder, choice, 1);
        }
    }
    shape
}

fn spell_columns(shape: &str, extent: &str) -> String {
    let both = extent.replacen('@', "$A", 1).replace('@', "$B");
    ["A", "B", "C", "D"].iter().fold(shape.replace("{AB}", &both), |text, column| {
        text.replace(&format!("{{{column}}}"), &extent.replace('@', &format!("${column}")))
    })
}

/// Fills a column with each formula, and calculates by every strategy.
fn calculate_beside(data: String, formulas: impl IntoIterator<Item = String>) {
    let fill = |(col, text)| format!("{col}70:{col}{}: #={text}\n", 69 + COPIES);
    calculate(&(data + &('F'..).zip(formulas).map(fill).collect::<String>()));
}

fn formula() -> impl Strategy<Value = String> {
    let shape = prop_oneof![3 => select(OF_ARRAYS), 1 => select(OTHERS)];
    (shape, vec(0..9999_usize, 8), select(EXTENTS))
        .prop_map(|(shape, draws, extent)| spell_columns(&expand(shape.into(), &draws), extent))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn idioms_equal_the_plain_path(data in data(), formulas in vec(formula(), 16)) {
        calculate_beside(data, formulas);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn distinct_counts_equal_the_plain_path(data in data(), extent in select(EXTENTS)) {
        let shapes = [
            "SUM(--(FREQUENCY(IF({D}=D70,{B}),{B})>0))",
            "LET(f,FREQUENCY(IF({D}=D70,{A}*9),{A}),SUM(f*SEQUENCE(ROWS(f))))",
            "SUMPRODUCT(({D}=D70)/COUNTIFS({D},{D},{C},{C}))",
            "COUNT(({D}=D70)/{B})",
        ];
        calculate_beside(data, shapes.map(|shape| spell_columns(shape, extent)));
    }
}

/// Arithmetic on one column, in which `@c` is another such shape.
const CURVES: &[&str] = &[
    "(@c-A70)",
    "(A70/3-@c)",
    "(B70+@c)",
    "(@c*(B70-9))",
    "(@c/(B70-9))",
    "(@c*1E+307)",
    "-@c%",
    "ABS(@c-A70)",
    "IF(@c<A70,@c)",
    "IF({A}>=A70,\"\",@c)",
    "IF({A}>A70+70,@c,B70)",
    "(({A}<A70)*@c)",
    "(@c/({A}>A70))",
    "IFERROR(@c,B70)",
];

const OF_CURVES: &[&str] = &[
    "MIN(@c)&MAX(@c)",
    "COUNT(@c)&COUNTA(@c)",
    "SUM(@c)",
    "MEDIAN(@c)",
    "LARGE(@c,B70+1)",
    "AGGREGATE(15,6,@c,B70*9+1)",
    "PERCENTRANK(@c,A70)",
    "SUMPRODUCT(--(@c<=B70))",
    "LET(c,@c,MATCH(AGGREGATE(14,6,c,B70+1),c,0))",
    "SUMPRODUCT(({D}=D70)*@c)",
    "MAX(IF({C}=C70,@c))",
    "INDEX(@c,B70*9+1)",
    "SUMPRODUCT(--(@c<=A70),--({A}+{B}>=A70),{B})",
    "LOOKUP(2,1/((@c<=A70)*({A}+{B}>=A70)),{D})",
    "SUM(IF(@c<=A70,{A}+{B}>=A70)+0)",
];

fn curve() -> impl Strategy<Value = String> {
    let nested = vec(select(CURVES), 1..4).prop_map(|shapes| {
        shapes.into_iter().fold("{A}".to_owned(), |inner, shape| shape.replace("@c", &inner))
    });
    (select(OF_CURVES), nested, select(EXTENTS))
        .prop_map(|(shape, curve, extent)| spell_columns(&shape.replace("@c", &curve), extent))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn curves_equal_the_plain_path(data in data(), formulas in vec(curve(), 16)) {
        calculate_beside(data, formulas);
    }
}

#[test]
fn repeated_rows_errors_and_overlaps_of_curves_equal_the_plain_path() {
    let data = r#"A1:A600: =MOD(ROW()*37,601)/7
                  B1:B600: =MOD(ROW(),30)
                  C1:C600: =A1+B1/9
                  D1:D600: ="item "&MOD(ROW(),150)
                  "#;
    let shapes = [
        "MEDIAN(SQRT({A}+20)*A70)+LARGE(SQRT({A}+20)-A70,300)+SMALL(A70-SQRT({A}+20),650)",
        "SUMPRODUCT(({D}=D70)*({A}/({A}<>A71)))",
        "MATCH(C70,{C},0)+SUMPRODUCT(--({A}<=A70),--({C}>=A70),{B})",
    ];
    calculate_beside(data.into(), shapes.map(|shape| spell_columns(shape, "@$1:@$700")));
}

#[test]
fn a_growing_column_keeps_its_distinct_values() {
    let mut book = calculate(
        r#"A1:A200: ="k"&MOD(ROW()^2,101)
           B1:B200: #=ROWS(UNIQUE(A$1:A1))&TAKE(UNIQUE(A$1:A1),-1)
           C1:C200: =ROUNDUP(ROW()/3,0)
           D1:D200: #=SUM(UNIQUE(C$1:C1))"#,
    );
    assert_eq!(show(&mut book, "B100:B101"), r#""50k76";"51k0""#);
    assert_eq!(show(&mut book, "D198:D200"), "2211;2278;2278");
}

#[test]
fn an_array_that_grows_by_rows_equals_the_plain_path() {
    let mut book = calculate(
        r#"A1: #=REDUCE({0,0},SEQUENCE(200),LAMBDA(a,x,IFNA(VSTACK(a,1/MOD(x,7),TAKE(a,-1)+x),-1)))
           D1: #=COUNT(A1#)&" "&ROWS(A1#)&" "&B2&" "&B401"#,
    );
    assert_eq!(show(&mut book, "D1"), r#""774 401 -1 20100""#);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_span_that_reads_itself_equals_the_plain_path(
        first in 18..23,
        second in prop_oneof![Just("$A$25".to_owned()), (1..45).prop_map(|row| format!("A{row}"))],
        shape in select(&["@+#*0.5+B20", "IF(B20>3,@,#)&1", "SUM(@,#,B20:B22)", "IF(B20=4,MACRO(),@+1)"][..]),
        inputs in vec(0..6, 30),
    ) {
        let formula = shape.replace('@', &format!("A{first}")).replace('#', &second);
        let inputs: String = (20..).zip(inputs).map(|(row, it)| format!("B{row}: {it}\n")).collect();
        calculate(&format!("A18:A19: =B20+1\nA20:A49: ={formula}\nA50:A51: =B21*2\n{inputs}"));
    }
}

/// The plain path takes a million steps for each of these, so they are few.
#[test]
fn whole_columns_equal_the_plain_path() {
    let mut book = calculate(
        r#"A1: {"Amount";5;7;2}
           B1: {"Kind";"x";"y";"x"}
           D1: #=MAX((B:B="x")*(ROW(B:B)-1))
           D2: #=SUM(MAP(A:A,LAMBDA(x,N(x)+1)))
           D3: #=SUM(MAP(A1:A900,LAMBDA(x,ROW(x))))
           D4: #=INDEX(SORTBY(A:A,B:B="x"),{2;3;1048575;1048576})"#,
    );
    assert_eq!(show(&mut book, "D1:D7"), "3;1048590;405450;7;0;5;2");
}
