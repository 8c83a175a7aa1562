/** Parts of a path, for showing it. */

export function nameOf(path: string): string {
  return path.split(/[/\\]/).findLast((part) => part !== '') ?? path;
}

/** The directory of a path from the open folder. It is empty at the top. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function extensionOf(path: string): string {
  return nameOf(path).split('.').at(-1)?.toLowerCase() ?? '';
}

/** The directories above a path from the open folder, the nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = parentOf(path);
  return parent === '' ? [] : [parent, ...ancestorsOf(parent)];
}

/** A path as a message names it. */
export function mentionOf(path: string): string {
  return /\s/.test(path) ? `@"${path}"` : `@${path}`;
}
