import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { CellError, create, formula, open } from "cellwise";

const LOAN = new URL("../../examples/loan.xlsx", import.meta.url);

async function folder(context) {
  const path = await mkdtemp(join(tmpdir(), "cellwise-"));
  context.after(() => rm(path, { recursive: true }));
  return path;
}

test("an edit is calculated, and saved", async () => {
  const book = await open(await readFile(LOAN));
  book.set("Rate", 0.12);
  const payment = book.get("Payment");
  assert.equal(payment, book.eval("=-PMT(0.12/12,12,Principal)"));
  assert.equal((await open(book.toBytes())).get("Payment"), payment);
});

test("values come back as they went in", async () => {
  const book = await create();
  const moments = ["2027-03-28", "2027-03-28T02:30:00.250Z", "1899-12-30T13:45:00Z"];
  const row = [
    0.1 + 0.2,
    "=text",
    true,
    new CellError("#N/A"),
    null,
    ...moments.map((it) => new Date(it)),
  ];
  book.set("A1", [row]);
  assert.deepEqual(book.get("A1:H1"), [row]);
  assert.deepEqual((await open(book.toBytes())).rows("Sheet1"), [row]);
  assert.equal(book.get("F1", { raw: true }), 46474);
  book.set("A2", [[2n ** 63n, 7n, Infinity, undefined, { typed: "5%" }]]);
  assert.deepEqual(book.get("A2:E2"), [
    ["9223372036854775808", 7, new CellError("#NUM!"), null, 0.05],
  ]);
  assert.equal(book.text("E2"), "5%");
});

test("dates do not depend on the time zone", () => {
  const script = `
    const book = await (await import("cellwise")).create();
    book.set("A1", new Date("2027-01-31"));
    console.log(book.eval("=DAY(A1)"), book.get("A1").toISOString());`;
  for (const TZ of ["America/Los_Angeles", "Pacific/Kiritimati"]) {
    const options = {
      env: { ...process.env, TZ },
      cwd: new URL(".", import.meta.url),
      encoding: "utf8",
    };
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", script], options);
    assert.equal(printed.trim(), "31 2027-01-31T00:00:00.000Z");
  }
});

test("settings hold, under either spelling", async () => {
  const [one, other] = await Promise.all([1, 2].map(() => create({ seed: 7, now: "2027-01-31" })));
  assert.equal(one.eval("=RAND()"), other.eval("=RAND()"));
  assert.equal(one.eval("=DAY(TODAY())"), 31);
  assert.equal((await create({ locale: "de-DE" })).eval('=1.5&""'), "1,5");
  for (const options of [{ allowNotComputed: true }, { allow_not_computed: true }]) {
    const book = await create(options);
    book.set("A1", formula("=Macro()"));
    assert.ok(book.get("A1") instanceof CellError);
  }
  await assert.rejects(open(LOAN, { sede: 1 }), { kind: "refused", message: /sede/ });
});

test("errors have kinds and places", async () => {
  const book = await create();
  assert.throws(() => book.get("Nowhere!A1"), { name: "CellwiseError", kind: "reference" });
  assert.throws(() => book.set("A1", formula("=SUM(")), { kind: "formula" });
  book.set("A1", formula("=Macro()"));
  assert.throws(() => book.toBytes(), { kind: "not-computed", place: "Sheet1!A1" });
  await assert.rejects(open(new Uint8Array([80, 75, 3, 4, 0])), { kind: "format" });
  await assert.rejects(open("missing.xlsx"), { kind: "io", message: /missing\.xlsx/ });
});

test("a list of edits applies wholly or not at all", async () => {
  const book = await create();
  book.set("A1", [
    ["Item", "Cost"],
    ["Tea", 3],
  ]);
  book.apply([
    { op: "add_table", name: "Costs", ref: "A1:B2" },
    { op: "format", ref: "A1:B1", bold: true, italic: undefined },
    { op: "set", ref: "D1", formula: "=SUM(Costs[Cost])" },
    { op: "set", ref: "E1", value: new Date("2027-01-31") },
  ]);
  book.append("Costs", [{ Cost: 4, Item: "Milk" }]);
  assert.deepEqual(
    [book.get("D1"), book.style("A1").bold, book.get("E1")],
    [7, true, new Date("2027-01-31")],
  );
  book.fill("Costs", [["Jam", 9]]);
  const edits = [
    { op: "clear", ref: "B2" },
    { op: "delete_sheet", sheet: "None" },
  ];
  assert.throws(() => book.apply(edits), { message: /^edit 2/ });
  assert.equal(book.get("D1"), 9);
});

test("runs leave the workbook as it is", async () => {
  const book = await create();
  book.set("A1", [[2, formula("=A1*A1")]]);
  assert.deepEqual(book.run({ A1: 3 }, ["B1", "A1:B1"]), { B1: 9, "A1:B1": [[3, 9]] });
  assert.deepEqual(book.scenarios([{ id: "x", A1: 4 }], "B1", { keep: ["id"] }), [
    { id: "x", A1: 4, B1: 16 },
  ]);
  assert.equal(book.summary([{ A1: 1 }, { A1: 3 }], "B1").B1.mean, 5);
  assert.equal(book.seek("B1", 25, "A1"), 5);
  assert.throws(() => book.run({ A1: NaN }, "B1"), { kind: "refused" });
  assert.throws(() => book.seek("B1", -1, "A1"), { kind: "no-solution" });
  assert.equal(book.get("B1"), 4);
});

test("reports", async () => {
  const book = await create();
  book.set("A1", [[200, formula('=IF(A1>100,"silver",IF(A1>500,"gold",""))')]]);
  assert.equal(book.check()[0].rule, "dead-branch");
  assert.equal(book.copy().fix(), 1);
  assert.equal(book.explain("B1").precedents[0].range, "Sheet1!A1");
  assert.equal(book.info().sheets[0].formulas, 1);
  const newer = book.copy();
  newer.set("A1", 1);
  assert.equal(book.diff(newer).results[0].cell, "B1");
  assert.equal(book.diff(newer, { attribute: "A1" }).attribution.new, 1);
});

test("drawing keeps the workbook's settings, functions and edits", async () => {
  const book = await create({ seed: 3 });
  book.register("TOTAL", (rows) => rows.flat().reduce((sum, value) => sum + value));
  book.set("A1", [[1, 2, formula("=Total(A1:B1)"), formula("=RAND()")]]);
  const [before, other] = [book.get("A1:D1"), book.copy()];
  assert.equal(Buffer.from(book.toBytes({ format: "pdf" })).toString("latin1", 0, 4), "%PDF");
  assert.deepEqual(book.get("A1:D1"), before);
  book.set("A1", 40);
  book.apply({ op: "autofit", ref: "A:D" });
  assert.match(Buffer.from(book.toBytes({ format: "html" })).toString(), />42</);
  assert.equal(other.diff(book).results[0].new, 42);
});

test("a function that throws leaves its cell not computed", async () => {
  const book = await create();
  book.register("FAIL", () => {
    throw new Error("no rate");
  });
  assert.throws(() => book.eval("=Fail()"), { kind: "not-computed", message: /no rate/ });
});

test("files are replaced whole, and an import is never written over", async (context) => {
  const path = await folder(context);
  const [xlsx, csv] = ["loan.xlsx", "loan.csv"].map((name) => join(path, name));
  await copyFile(LOAN, xlsx);
  const book = await open(xlsx);
  await book.save(csv, { range: "Rate" });
  assert.equal(Number(await readFile(csv, "utf8")), book.get("Rate"));
  await assert.rejects((await open(csv)).save(csv), { kind: "refused" });
  book.set("Rate", formula("=Macro()"));
  await assert.rejects(book.save(xlsx), { kind: "not-computed" });
  assert.deepEqual(await readFile(xlsx), await readFile(LOAN));
  assert.deepEqual((await readdir(path)).sort(), ["loan.csv", "loan.xlsx"]);
});

test("a workbook that is disposed of says so", async () => {
  const book = await create();
  book[Symbol.dispose]();
  book.dispose();
  assert.throws(() => book.sheets, { kind: "refused" });
});
