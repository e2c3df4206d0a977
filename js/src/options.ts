// The options. They are Python's, in camel case.

import type { Warning } from "./errors.js";

/** How numbers and dates are spelled in delimited text. */
export interface Spelling {
  /** One character, or `"tab"`. */
  delimiter?: string;
  decimal?: "point" | "comma";
  dates?: "dmy" | "mdy";
  /** No `'` guards text that looks like a formula. */
  noGuard?: boolean;
}

export interface CsvOptions extends Spelling {
  encoding?: string;
  skipRows?: number;
  /** Read fields that start with `=` as formulas. */
  formulas?: boolean;
}

export interface Settings {
  /** Read and save cells that cannot be computed, rather than throw. */
  allowNotComputed?: boolean;
  /** Fixes the random numbers. */
  seed?: number;
  /** Fixes the time that `NOW` and `TODAY` see: a date's UTC fields, or ISO 8601. */
  now?: Date | string;
  /** The sheet of references that name none. */
  sheet?: string;
  /** The regional settings to calculate in, such as `"de-DE"`. By default the file's. */
  locale?: string;
  /** By default, warnings go to the console. */
  onWarning?: (warning: Warning) => void;
}

export interface OpenOptions extends Settings, CsvOptions {
  /** Opens an encrypted workbook, which is then saved with it. */
  password?: string;
}

export interface SaveOptions extends Spelling {
  /** By default an xlsx, or an xlsm if it has macros. */
  format?:
    "xlsx" | "xlsm" | "xltx" | "xltm" | "csv" | "tsv" | "json" | "pdf" | "png" | "svg" | "html";
  /** Replace every formula with its value. */
  valuesOnly?: boolean;
  dropMacros?: boolean;
  /** Write only this sheet. */
  sheet?: string;
  /** Write only these cells. */
  range?: string;
  /** In csv, tsv and json, values as their number formats show them. */
  formatted?: boolean;
  /** In csv, tsv and json, dates as serial numbers. */
  raw?: boolean;
  dpi?: number;
  /** For sheets that name none, such as `"a4"` or `"letter"`. */
  paper?: string;
  /** Draw the letters of columns and the numbers of rows. */
  headings?: boolean;
}

export interface RunOptions {
  /** What `null`, `undefined` or `NaN` does as an input. By default it is an error. */
  missing?: "raise" | "keep" | "blank";
}

export interface ScenarioOptions extends RunOptions {
  /** Keys that are only passed through, such as an id. */
  keep?: readonly string[];
  /** Only warn of an input that cannot change any result. */
  force?: boolean;
}

export interface DiffOptions {
  /** Results that differ by no more than this fraction are the same. */
  tolerance?: number;
  /** Compare only these results, and what they are calculated from. */
  only?: string | readonly string[];
  /** Also compare styles, sizes, merges, rules, notes, charts and page set-up. */
  formats?: boolean;
  /** A cell whose movement is to be divided among the changes. */
  attribute?: string;
}

/** Options with the keys that the module knows, and without those that are `undefined`. */
export function snakeCased(options: object): Record<string, unknown> {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const snake = (key: string) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(given.map(([key, value]) => [snake(key), value]));
}
