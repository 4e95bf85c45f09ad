import type { FaultKind } from '../../game/fault.ts';

export const FAULT_WORDS: Readonly<Record<FaultKind, string>> = {
  crash: 'a crash',
  'invalid-action': 'an invalid action',
  timeout: 'a timeout',
  memory: 'too much memory',
  violation: 'a violation',
};
