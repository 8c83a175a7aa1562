import { File, FileCode, FileImage, FileSpreadsheet, FileText, Folder, type IconNode } from 'lucide';
import { extensionOf } from '../lib/paths';
import type { Entry } from '../protocol';

const KINDS: [IconNode, RegExp][] = [
  [FileText, /^(md|txt|pdf|docx|odt|pptx|rtf|doc|eml|msg)$/],
  [FileSpreadsheet, /^(csv|tsv|xlsx?|ods)$/],
  [FileImage, /^(png|jpe?g|gif|webp|svg|tiff?|bmp)$/],
  [
    FileCode,
    /^(c|cpp|cs|css|go|h|html|java|[jt]sx?|json|kt|php|py|rb|rs|sh|sql|svelte|swift|toml|xml|ya?ml)$/,
  ],
];

export function iconOf(entry: Entry): IconNode {
  if (entry.is_dir) return Folder;
  return KINDS.find(([, extensions]) => extensions.test(extensionOf(entry.path)))?.[0] ?? File;
}
