/** The page's only way out: one command, which carries a request. */

import { invoke } from '@tauri-apps/api/core';
import type { Requests } from '../protocol';

/** Sends a request. It rejects with a `Problem`, whose message is ready to show. */
export function ask<Type extends keyof Requests>(
  type: Type,
  request: Requests[Type]['request'],
): Promise<Requests[Type]['reply']> {
  return invoke('ask', { name: type, request });
}

/** The text for the user in whatever was thrown. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error);
}
