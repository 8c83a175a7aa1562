/** Pictures between files, requests and `<img>`. */

import type { Image } from '../protocol';
import { t } from './words.svelte';

/** What every provider that sees pictures takes. */
export const PICTURE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MOST_MEGABYTES = 15;

export function sourceOf(image: Image): string {
  return `data:${image.media_type};base64,${image.data}`;
}

/** The pictures in what is being pasted. Text wins, since a copied table brings a picture of itself along. */
export async function pastedPictures({ clipboardData: data }: ClipboardEvent): Promise<File[]> {
  if (data?.types.length) return data.getData('text/plain') ? [] : [...data.files];
  // WebKitGTK leaves a picture out of the event, but lets its handler read the clipboard.
  const items = await navigator.clipboard.read().catch(() => []);
  const blobs = items.flatMap((item) =>
    item.types.includes('image/png') ? [item.getType('image/png')] : [],
  );
  return (await Promise.all(blobs)).map((blob) => new File([blob], 'clipboard.png', { type: blob.type }));
}

export async function readPicture(file: File): Promise<Image> {
  if (!PICTURE_TYPES.includes(file.type)) throw new Error(t('ui-picture-type', { name: file.name }));
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(t('ui-picture-size', { name: file.name, limit: MOST_MEGABYTES }));
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error(t('ui-picture-unreadable', { name: file.name })));
    reader.readAsDataURL(file);
  });
  const source = reader.result as string;
  return { media_type: file.type, data: source.slice(source.indexOf(',') + 1) };
}
