import { batch, computed, signal } from '@preact/signals';
import { suggestion } from '../../common/suggest.ts';
import { SIDES } from '../../game/team.ts';
import { BUILT_IN_IDS, isBuiltIn } from '../../pack/built-in.ts';
import { readReplay } from '../../replay/file.ts';
import type { Listing } from '../../replay/listing.ts';
import { Playback } from '../../replay/playback.ts';
import type { Language } from '../sandbox/languages.ts';
import { CodeError } from '../sandbox/lines.ts';
import { type Fixture, MINE } from '../sandbox/messages.ts';
import { playInSandbox } from '../sandbox/play.ts';
import type { Trouble } from '../ui/notice.tsx';
import { Viewing } from '../watch/viewing.ts';
import { type Address, readAddress } from './address.ts';
import { Comparison } from './comparison.ts';
import { Draft } from './draft.ts';
import { fetchGame, fetchReplay } from './server.ts';

/** What the studio shows, and how it comes by each game. */
export class Studio {
  readonly viewing = new Viewing();
  readonly draft = new Draft();
  readonly listing = signal<Listing>({ teams: [], replays: [], start: {} });
  readonly fixture = signal(readAddress('').fixture);
  /** Set while a replay is on show in place of the fixture. It has an id if the server offers it. */
  readonly replay = signal<{ readonly name: string; readonly id?: string } | undefined>(undefined);
  readonly writing = signal(false);
  readonly busy = signal(false);
  readonly trouble = signal<Trouble | undefined>(undefined);
  /** What went wrong in the last run of the editor's team. */
  readonly runError = signal<{ readonly message: string } | undefined>(undefined);
  readonly comparison = signal<Comparison | undefined>(undefined);
  #loading = new AbortController();

  /** Where the game that is being fetched is to stand. */
  #awaitedAt: Address['at'];

  readonly address = computed((): Address => {
    const { playhead, playing, drawings } = this.viewing;
    const fromDisk = this.replay.value && !this.replay.value.id;
    const paused = playing.value || fromDisk ? undefined : playhead.value;
    return {
      fixture: this.fixture.value,
      replay: this.replay.value?.id,
      at: this.busy.value
        ? this.#awaitedAt
        : paused && { tick: paused.tick.value, inspect: paused.following },
      drawings: SIDES.filter((side) => drawings[side].value),
      writing: this.writing.value,
      language: this.draft.language.value,
    };
  });

  /** The teams from the server's files that are in the fixture. */
  readonly fileTeams = computed(() =>
    this.listing.value.teams.filter(({ id }) => SIDES.some((side) => this.fixture.value[side] === id)),
  );

  visit(text: string): void {
    let address: Address;
    try {
      address = readAddress(text);
    } catch (error) {
      this.trouble.value = { title: 'This address makes no game', detail: (error as Error).message };
      return;
    }
    batch(() => {
      for (const side of SIDES) this.viewing.drawings[side].value = address.drawings.includes(side);
      this.writing.value = address.writing;
      if (address.language) this.#setLanguage(address.language);
      this.fixture.value = address.fixture;
      if (address.replay) this.openServedReplay(address.replay, address.at);
      else this.#play(address.at);
    });
  }

  choose(change: Partial<Fixture>): void {
    const fixture = { ...this.fixture.value, ...change };
    batch(() => {
      this.fixture.value = { ...fixture, kickerFollows: fixture.kickerFollows && fixture.rules === 'tcl' };
      this.#play();
    });
  }

  /** Plays the same seed with the latest code. Somebody who has paused on a moment stays with it. */
  playAgain(): void {
    const { at } = this.address.value;
    const studying = at && (at.inspect || (at.tick > 0 && !this.viewing.playhead.value?.atEnd.value));
    this.#play(studying && !this.replay.value ? at : undefined);
  }

  /** Puts the editor's team on the pitch. If it is not there yet it plays east, whose frame is the screen's. */
  runMine(): void {
    const { west, east } = this.fixture.value;
    this.writing.value = true;
    if ([west, east].includes(MINE) && this.fileTeams.value.length === 0) {
      this.playAgain();
      return;
    }
    this.viewing.drawings.east.value = true;
    this.choose({ west: this.opponent, east: MINE });
  }

  /** Shows the draft in this language, and runs it. */
  writeIn(language: Language): void {
    this.#setLanguage(language);
    this.runMine();
  }

  /** The built-in team that the editor's team is run against. */
  get opponent(): string {
    const { west, east } = this.fixture.value;
    return [west, east].find(isBuiltIn) ?? 'rollers';
  }

  compare(): void {
    this.endComparison();
    const comparison = new Comparison(this.opponent, this.fixture.value, this.draft.source.value);
    this.comparison.value = comparison;
    this.trouble.value = undefined;
    comparison.run().then(
      () => {
        if (this.draft.shows(comparison.team)) this.runError.value = comparison.faulty.value?.result.fault;
      },
      (error) => {
        this.endComparison();
        this.#complain('Cannot compare the teams', error);
      },
    );
  }

  endComparison(): void {
    this.comparison.value?.stop();
    this.comparison.value = undefined;
  }

  openReplay(name: string, text: () => Promise<string>): void {
    this.#show(`Cannot open the replay ${name}`, async () => readReplay(await text()), { name });
  }

  openServedReplay(id: string, at?: Address['at']): void {
    const name = this.listing.value.replays.find((replay) => replay.id === id)?.path ?? id;
    const load = async (signal: AbortSignal) => readReplay(await fetchReplay(id, signal));
    this.#show(`Cannot open the replay ${name}`, load, { name, id }, at);
  }

  #setLanguage(language: Language): void {
    if (language === this.draft.language.value) return;
    // Both are about the other draft.
    this.runError.value = undefined;
    this.endComparison();
    this.draft.language.value = language;
  }

  #play(at?: Address['at']): void {
    this.replay.value = undefined;
    this.#show('Cannot play this game', (signal) => this.#record(this.fixture.value, signal), undefined, at);
  }

  async #record(fixture: Fixture, signal: AbortSignal): Promise<Playback> {
    const ids = [fixture.west, fixture.east];
    const files = this.fileTeams.value.map(({ id }) => id);
    const unknown = ids.find((id) => !isBuiltIn(id) && id !== MINE && !files.includes(id));
    if (unknown !== undefined)
      throw new Error(`There is no team called ${unknown}.${suggestion(unknown, BUILT_IN_IDS)}`);
    if (files.length > 0 && ids.includes(MINE)) {
      throw new Error(
        "The editor's team cannot meet a team from a file. Download it, and name both files to gridsoccer studio.",
      );
    }
    if (files.length > 0) return readReplay(await fetchGame(fixture, signal));

    const [recording] = await playInSandbox({
      fixtures: [fixture],
      team: this.draft.source.value,
      keep: 'notes',
      signal,
    });
    const { fault, gameOverFaults = [] } = recording.result;
    this.runError.value = [fault, ...gameOverFaults].find((fault) => fault && fixture[fault.side] === MINE);
    return new Playback(recording);
  }

  /** Shows what `load` comes up with, unless something else has been asked for by then. */
  async #show(
    failure: string,
    load: (signal: AbortSignal) => Promise<Playback>,
    replay: Studio['replay']['value'],
    at?: Address['at'],
  ): Promise<void> {
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.#awaitedAt = at;
    this.busy.value = true;
    try {
      const playback = await load(signal);
      signal.throwIfAborted();
      batch(() => {
        this.trouble.value = undefined;
        this.replay.value = replay;
        this.viewing.show(playback, at);
      });
    } catch (error) {
      if (signal.aborted) return;
      this.#complain(failure, error as Error);
    }
    this.busy.value = false;
  }

  #complain(failure: string, error: Error): void {
    const mine = error instanceof CodeError;
    if (mine) this.runError.value = error;
    this.trouble.value = { title: mine ? 'Your team cannot be loaded' : failure, detail: error.message };
  }
}
