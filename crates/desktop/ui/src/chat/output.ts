/** A program's output as a terminal would leave it: without colour codes, and a progress bar in its last state. */

/** A command to the terminal, also one that the output so far breaks off in. */
// eslint-disable-next-line no-control-regex
const ESCAPE = /\x1b(?:\[[0-?]*[ -/]*[@-~]?|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~]?)/g;

export function plainOutput(text: string): string {
  const lines = text.replace(ESCAPE, '').split('\n');
  return lines.map((line) => line.split('\r').findLast(Boolean) ?? '').join('\n');
}
