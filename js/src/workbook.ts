// The workbook. Its methods only translate: the work is done in WebAssembly.

import type { Edits } from "./edits.js";
import { Handle } from "./handle.js";
import type { Book } from "./modules.js";
import {
  type DiffOptions,
  type RunOptions,
  type SaveOptions,
  type ScenarioOptions,
  snakeCased,
} from "./options.js";
import type * as reports from "./reports.js";
import {
  decodeRectangle,
  decodeRows,
  encode,
  encodeEdits,
  encodeRows,
  type Input,
  type Rows,
  type Value,
} from "./values.js";

/** One change, in the JSON of the command's `--apply`. */
export type Edit = Edits[number];

type Case = Readonly<Record<string, Input>>;
type References = string | readonly string[];

const DRAWINGS = /^(pdf|png|svg|html?)$/i;

/**
 * A workbook in memory. What is read from it is always current.
 *
 * A reference is what one types in Excel's name box: `"Inputs!B2"`, `"Price"`, `"Sales[Amount]"`.
 * Its memory is freed by `using`, by `dispose`, or in the end by the collector.
 */
export class Workbook implements Disposable {
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.#handle = handle;
  }

  /** An independent workbook with the same contents. */
  copy(): this {
    return new (this.constructor as new (handle: Handle) => this)(this.#handle.copy());
  }

  dispose(): void {
    this.#handle.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  // Reading

  /** The names of the sheets, in the order of their tabs. */
  get sheets(): string[] {
    return this.#handle.call((book) => book.sheets());
  }

  /** A cell's value, or a range as rows. With `raw`, a date stays its serial number. */
  get(reference: string, { raw = false } = {}): Value | Value[][] {
    return decodeRectangle(this.#json((book) => book.range(reference, raw)));
  }

  /** The rows of a sheet, from `A1` to its last value. */
  rows(sheet: string, { raw = false } = {}): Value[][] {
    return decodeRows(this.#json((book) => book.sheet(sheet, raw)));
  }

  /** A cell's value as its number format shows it. */
  text(reference: string): string {
    return this.#handle.read((book) => book.text(reference));
  }

  /** A cell's formula as Excel's formula bar shows it. */
  formula(reference: string): string | null {
    return this.#handle.call((book) => book.formula(reference)) ?? null;
  }

  /** Computes a formula against the workbook, and changes nothing. */
  eval(formula: string): Value | Value[][] {
    return decodeRectangle(this.#json((book) => book.evaluate(formula)));
  }

  /** A cell's style, with the keys of the edit `format`. */
  style(reference: string): Record<string, unknown> {
    return this.#json((book) => book.style(reference));
  }

  /** What a sheet holds besides its cells, such as merges, notes and charts. */
  contents(sheet: string): Record<string, unknown> {
    return this.#json((book) => book.contents(sheet));
  }

  /** Brings every cell up to date, and reports what could not be computed. */
  calculate(): reports.Calculation {
    return this.#json((book) => book.calculate());
  }

  // Editing

  /** Sets a cell, every cell of a range, or a range from rows. */
  set(reference: string, value: Input | Rows): void {
    if (Array.isArray(value))
      this.#handle.call((book) => book.set_rows(reference, encodeRows(value)));
    else this.#handle.call((book) => book.set(reference, JSON.stringify(encode(value))));
  }

  /** Replaces the rows of a table or range, which grows or shrinks to fit. */
  fill(reference: string, rows: Rows, { ignoreExtraColumns = false } = {}): void {
    this.#handle.call((book) => book.fill(reference, encodeRows(rows), false, ignoreExtraColumns));
  }

  /** Like `fill`, but keeps the old rows. */
  append(reference: string, rows: Rows, { ignoreExtraColumns = false } = {}): void {
    this.#handle.call((book) => book.fill(reference, encodeRows(rows), true, ignoreExtraColumns));
  }

  /** Makes any edits: all of them or, if one fails, none. */
  apply(edits: Edit | readonly Edit[]): void {
    const list = [edits].flat();
    if (list.some((edit) => edit.op === "autofit")) this.#handle.need("full");
    this.#handle.call((book) => book.apply(encodeEdits(list)));
  }

  /** Reads a linked workbook afresh. `name` is its file name or its number. */
  link(name: string, source: Workbook): void {
    const copy = source.#handle.copyFor(this.#handle);
    this.#handle.call((book) => book.link(name, copy));
  }

  /**
   * Defines a function for formulas, to stand in for a macro or an add-in. It is given a value for
   * a cell and rows for a range, with dates as serial numbers. If it throws, its cell is not computed.
   */
  register(name: string, compute: (...args: never[]) => Input | Rows): void {
    this.#handle.register(name, (args) => {
      try {
        const result = compute(...(JSON.parse(args).map(decodeRectangle) as never[]));
        return encodeRows(Array.isArray(result) ? result : [[result as Input]]);
      } catch (error) {
        throw String(error);
      }
    });
  }

  // What-if runs, which leave the workbook as it is

  /** The values of `get` with those inputs. Each of `get` is a reference or a formula. */
  run(inputs: Case, get: References, options: RunOptions = {}): Record<string, Value | Value[][]> {
    const answers: unknown[][][] = this.#json((book) => book.run(job([inputs], get, options)));
    return Object.fromEntries(
      [get].flat().map((asked, at) => [asked, decodeRectangle(answers[at])]),
    );
  }

  /** Runs each case, and gives it with its results. A number is that many runs with no inputs. */
  scenarios(
    cases: readonly Case[] | number,
    get: References,
    options: ScenarioOptions = {},
  ): Case[] {
    const list = listed(cases);
    const [headings, rows]: [string[], unknown[][]] = this.#json((book) =>
      book.scenarios(job(list, get, options)),
    );
    const named = (row: Value[]) => Object.fromEntries(headings.map((name, at) => [name, row[at]]));
    return decodeRows(rows).map((row, at) => ({ ...list[at], ...named(row) }));
  }

  /** Runs `scenarios`, and gives how each result is spread. */
  summary(
    cases: readonly Case[] | number,
    get: References,
    options: ScenarioOptions = {},
  ): Record<string, reports.Distribution> {
    return this.#json((book) => book.summary(job(listed(cases), get, options)));
  }

  /** The number for the cell `change` that makes `target` equal `value`. */
  seek(
    target: string,
    value: number,
    change: string,
    { min, max, force = false }: { min?: number; max?: number; force?: boolean } = {},
  ): number {
    return this.#handle.read((book) => book.seek(target, value, change, min, max, force));
  }

  // Reports, as the command gives them with `--format json`

  /** The sheets, names, tables, links, inputs and outputs. */
  info(): reports.Info {
    this.#handle.need("review");
    return this.#json((book) => book.info());
  }

  /** What is wrong in the workbook. */
  check({
    select = [],
    ignore = [],
  }: { select?: References; ignore?: References } = {}): reports.Finding[] {
    this.#handle.need("review");
    return this.#json((book) => book.check([select].flat(), [ignore].flat()));
  }

  /** Makes the suggestions of `check` that are certain, and says how many they were. */
  fix({ select = [], ignore = [] }: { select?: References; ignore?: References } = {}): number {
    this.#handle.need("review");
    return this.#handle.call((book) => book.fix([select].flat(), [ignore].flat()));
  }

  /** How a cell gets its value: its formula's parts and branches, and its precedents. */
  explain(
    reference: string,
    {
      depth,
      inputs = false,
      dependents = false,
    }: { depth?: number; inputs?: boolean; dependents?: boolean } = {},
  ): reports.Explanation {
    this.#handle.need("review");
    return this.#json((book) => book.explain(reference, depth, inputs, dependents));
  }

  /** The changes from this workbook to `newer`, and the results that moved with them. */
  diff(
    newer: Workbook,
    { tolerance, only = [], formats = false, attribute }: DiffOptions = {},
  ): reports.Diff {
    this.#handle.need("review");
    const copy = newer.#handle.copyFor(this.#handle);
    return this.#json((book) => book.diff(copy, tolerance, [only].flat(), formats, attribute));
  }

  // Saving

  /** The workbook as a file. In a browser, drawings need `await loadDrawing()` first. */
  toBytes({ format, ...options }: SaveOptions = {}): Uint8Array<ArrayBuffer> {
    if (format && DRAWINGS.test(format)) this.#handle.need("full");
    const write = (book: Book) => book.write(format, JSON.stringify(snakeCased(options)));
    return this.#handle.read(write) as Uint8Array<ArrayBuffer>;
  }

  #json<T>(job: (book: Book) => string): T {
    return JSON.parse(this.#handle.read(job)) as T;
  }
}

function listed(cases: readonly Case[] | number): readonly Case[] {
  return typeof cases === "number" ? Array<Case>(cases).fill({}) : cases;
}

function job(
  cases: readonly Case[],
  get: References,
  { keep = [], ...options }: ScenarioOptions,
): string {
  const inputs = [...new Set(cases.flatMap(Object.keys))].filter((key) => !keep.includes(key));
  const rows = cases.map((each) => inputs.map((key) => encode(each[key])));
  return JSON.stringify({
    missing: "raise",
    force: false,
    ...snakeCased(options),
    inputs,
    cases: rows,
    get: [get].flat(),
  });
}
