/** How classes and modes look. */

import {
  Eye,
  Globe,
  Hand,
  KeyRound,
  Pencil,
  ShieldCheck,
  SquareTerminal,
  TriangleAlert,
  Zap,
  type IconNode,
} from 'lucide';
import type { Class, Mode, Outcome } from '../protocol';

export const CLASS_ICONS: Record<Class, IconNode> = {
  read: Eye,
  sensitive: KeyRound,
  change: Pencil,
  irreversible: TriangleAlert,
  execute: SquareTerminal,
  external: Globe,
};

export const MODES: Mode[] = ['smart', 'ask', 'auto'];
export const MODE_ICONS: Record<Mode, IconNode> = { smart: ShieldCheck, ask: Hand, auto: Zap };

/** The look of the badge for each outcome. */
export const OUTCOME_TONES: Record<Outcome, string> = { run: 'good', ask: 'ask', refuse: 'danger' };
