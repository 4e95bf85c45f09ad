// The key of the visitor's secret link. It leaves the address at once, so that no address which is copied,
// bookmarked or projected holds it.
import { signal } from '@preact/signals';
import { KEY_MARK } from '../../league/routes.ts';

export const LEAGUE_ADDRESS = new URL('.', location.href).href;
/** Several leagues may share an origin behind a proxy. */
const STORED_AS = `gridsoccer.league ${LEAGUE_ADDRESS}`;

type StorageName = 'sessionStorage' | 'localStorage';

/** Reads it, after storing `key` or with null removing it. If the browser refuses, a link lasts until a reload. */
function storedKey(name: StorageName, key?: string | null): string | undefined {
  try {
    if (key === null) window[name].removeItem(STORED_AS);
    if (key) window[name].setItem(STORED_AS, key);
    return window[name].getItem(STORED_AS) ?? undefined;
  } catch {
    return undefined;
  }
}

export const key = signal(storedKey('sessionStorage') ?? storedKey('localStorage'));
/** Whether the key outlasts the tab. It does only on request, since a computer may be shared. */
export const staysSignedIn = signal(key.value !== undefined && key.value === storedKey('localStorage'));
/** Whether the server did not know the last key. */
export const wasRefused = signal(false);

export function staySignedIn(stays: boolean): void {
  storedKey('localStorage', stays ? key.value : null);
  staysSignedIn.value = stays;
}

/** Mail programs and chats may take the punctuation after a link for a part of it. */
export function keyIn(link: string): string | undefined {
  return link.includes(KEY_MARK) ? /^[\w-]*/.exec(link.split(KEY_MARK)[1])?.[0] : undefined;
}

export function signIn(newKey: string): void {
  storedKey('sessionStorage', newKey);
  staysSignedIn.value = newKey === storedKey('localStorage');
  wasRefused.value = newKey === '';
  key.value = newKey || undefined;
}

export function signOut(): void {
  storedKey('sessionStorage', null);
  if (key.value === storedKey('localStorage')) staySignedIn(false);
  key.value = undefined;
}

export const ownLink = (): string => LEAGUE_ADDRESS + KEY_MARK + key.value;
