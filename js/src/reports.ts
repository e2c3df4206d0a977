// The types of the reports. Each is as the command prints it with `--format json`.

/** A cell's value in a report. A date is text in ISO 8601. */
export type ReportedValue = number | string | boolean | { error: string } | null;

/** Cells that are not computed, for one cause. */
export interface NotComputed {
  cause: string;
  cells: string[];
  kept: number;
  lost: number;
  dependents: number;
}

/** A locale that the saved values show, with the others that fit and a cell that shows it. */
export interface InferredLocale {
  tag: string;
  alternatives: string[];
  cell: string;
}

/** What `calculate` could not do, or took on trust. */
export interface Calculation {
  not_computed: NotComputed[];
  cached_links: string[];
  cut_arrays: string[];
  changed: string[];
  inferred_locale: InferredLocale | null;
}

/** A sheet, with the last row and column that hold anything. */
export interface SheetInfo {
  name: string;
  rows: number;
  columns: number;
  formulas: number;
  hidden: boolean;
}

/** A defined name. */
export interface NameInfo {
  name: string;
  refers_to: string;
  value: ReportedValue;
}

/** A pivot table. */
export interface PivotInfo {
  name: string;
  range: string;
  source: string | null;
  values: string[];
}

/** A table. */
export interface TableInfo {
  name: string;
  range: string;
  columns: string[];
}

/** A function, and how many cells call it. */
export interface FunctionUse {
  name: string;
  cells: number;
}

/** Inputs or outputs that lie together, with the value of the first. */
export interface LabelledRange {
  range: string;
  name: string | null;
  label: string | null;
  value: ReportedValue;
  text: string;
}

/** Something that a sheet holds besides its cells, such as a chart or a note. */
export interface Held {
  kind: string;
  sheet: string;
  range: string | null;
  description: string;
}

/** What `info` finds. */
export interface Info {
  sheets: SheetInfo[];
  names: NameInfo[];
  tables: TableInfo[];
  pivots: PivotInfo[];
  contents: Held[];
  links: string[];
  functions: FunctionUse[];
  inputs: LabelledRange[];
  outputs: LabelledRange[];
  not_computed: NotComputed[];
}

/** A part of a finding's `source`, in bytes of UTF-8. */
export interface Label {
  start: number;
  end: number;
  text: string;
}

/** How many outputs a suggestion would move, and the one that would move furthest. */
export interface Impact {
  outputs: number;
  cell?: string;
  old?: ReportedValue;
  new?: ReportedValue;
}

/** One thing that `check` finds wrong, in one cell or in many alike. */
export interface Finding {
  rule: string;
  severity: "error" | "warning";
  sheet: string;
  cell: string;
  message: string;
  help: string;
  fingerprint: string;
  range?: string;
  source?: string;
  labels?: Label[];
  suggestion?: string;
  impact?: Impact;
  also?: string[];
}

/** A cell, copies of one formula, or constants that lie together. */
export interface Block extends LabelledRange {
  formula: string | null;
  not_computed: string | null;
}

/** A block in a tree of precedents or dependents. */
export interface TreeNode extends Block {
  children: TreeNode[];
  more: number;
  repeated: boolean;
}

/** A part of a formula, and its value. */
export interface Part {
  part: string;
  depth: number;
  value: ReportedValue;
  text: string;
  evaluated: boolean;
  range: string | null;
  label: string | null;
}

/** One result of an `IF`, `IFS`, `SWITCH` or `CHOOSE`. */
export interface Branch {
  result: string;
  condition: string;
  can_run: boolean;
  contradiction: string[];
  taken: boolean | null;
  rows: number | null;
  of_rows: number;
}

/** The way from a cell to where its error arises. */
export interface ErrorPath {
  steps: Block[];
  left_out: number;
  origin: string;
  part: string | null;
}

/** How a cell gets its value. */
export interface Explanation extends Block {
  block: string | null;
  parts: Part[];
  branches: Branch[];
  error_path: ErrorPath | null;
  precedents: TreeNode[];
  inputs: LabelledRange[] | null;
  dependents: TreeNode[] | null;
  dependent_cells: number | null;
}

/** One difference between two workbooks. */
export interface Change {
  kind: string;
  sheet: string | null;
  cell?: string;
  range?: string;
  count?: number;
  name?: string;
  label?: string;
  old?: ReportedValue;
  new?: ReportedValue;
  not_computed?: string;
}

/** How far one change moved a result. */
export interface Share {
  place: string;
  label: string | null;
  effect: number;
}

/** A result's movement, divided among the changes. */
export interface Attribution {
  cell: string;
  old: number;
  new: number;
  shares: Share[];
  rest: number;
}

/** How two workbooks differ. */
export interface Diff {
  changes: Change[];
  results: Change[];
  attribution?: Attribution;
}

/** One bar of a histogram. Only the last includes its upper end. */
export interface Bin {
  from: number;
  to: number;
  count: number;
}

/** How one result is spread. It has figures such as `mean` only if `count` is not 0. */
export interface Distribution {
  count: number;
  histogram: Bin[];
  others: Record<string, number>;
  mean?: number;
  stdev?: number;
  min?: number;
  p1?: number;
  p5?: number;
  p25?: number;
  p50?: number;
  p75?: number;
  p95?: number;
  p99?: number;
  max?: number;
}
