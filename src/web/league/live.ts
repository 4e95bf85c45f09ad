// Replies that keep themselves up to date for as long as something on the page shows them.
import { computed, signal } from '@preact/signals';
import type { LeagueRoute, ReplyOf } from '../../league/routes.ts';
import { addressOf, type CallParts, call, RefusedCall } from './calls.ts';
import { key } from './link.ts';

const POLL_MS = 4000;
const PATIENCE_MS = 20_000;

/** Whether the last request had no answer. */
export const isCutOff = signal(false);

const known = new Map<string, LiveReply<unknown>>();
const onShow = new Set<LiveReply<unknown>>();

class LiveReply<Reply> {
  readonly reply = signal<Reply | undefined>(undefined, {
    watched: () => {
      onShow.add(this);
      this.load();
    },
    unwatched: () => onShow.delete(this),
  });
  readonly refusal = signal<string | undefined>(undefined);
  isLoading = false;
  readonly #ask: () => Promise<Reply>;
  #requests = 0;

  constructor(ask: () => Promise<Reply>) {
    this.#ask = ask;
  }

  async load(): Promise<void> {
    const request = ++this.#requests;
    this.isLoading = true;
    const [outcome] = await Promise.allSettled([this.#ask()]);
    // An answer from before the user's last change must not undo it on the page.
    if (request !== this.#requests) return;
    this.isLoading = false;
    const error = outcome.status === 'rejected' ? outcome.reason : undefined;
    if (outcome.status === 'fulfilled') this.reply.value = outcome.value;
    this.refusal.value = error instanceof RefusedCall ? error.message : undefined;
    isCutOff.value = error !== undefined && !(error instanceof RefusedCall);
  }
}

/** The last reply is kept, so a page that is visited again is whole at once. */
export function live<Route extends LeagueRoute>(route: Route, parts: CallParts<Route> = {}) {
  const name = `${parts.asNobody ? '' : key.value} ${addressOf(route, parts)}`;
  if (!known.has(name))
    known.set(name, new LiveReply(() => call(route, { ...parts, signal: AbortSignal.timeout(PATIENCE_MS) })));
  return known.get(name) as LiveReply<ReplyOf<Route>>;
}

export const summary = live('GET /api/league', { asNobody: true }).reply;
/** Every page takes a team's rank and rating from this, so no two can disagree. */
export const ladder = live('GET /api/standings', { asNobody: true }).reply;
export const role = computed(() => (key.value ? live('GET /api/session').reply.value?.role : undefined));
export const ownTeam = computed(() =>
  role.value === 'student' ? live('GET /api/me').reply.value : undefined,
);

export const refresh = (): Promise<unknown> => Promise.all([...onShow].map((each) => each.load()));

export function keepUpToDate(): void {
  function poll(): void {
    if (!document.hidden) for (const each of onShow) if (!each.isLoading) each.load();
  }
  setInterval(poll, POLL_MS);
  document.addEventListener('visibilitychange', poll);
}
