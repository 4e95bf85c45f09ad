import { batch, computed, signal } from '@preact/signals';
import { readReplay } from '../../formats/replay.ts';
import type { Listing } from '../../formats/studio-listing.ts';
import { assignmentsOf } from '../../game/params.ts';
import { faultsOf, type GameResult } from '../../game/result.ts';
import { otherSide, type ParamValues, type Side } from '../../game/team.ts';
import { builtInTeam, isBuiltIn } from '../../pack/built-in.ts';
import { Problems } from '../editor/problems.ts';
import { CodeError } from '../sandbox/code-error.ts';
import type { EditorSource, StudioLanguage } from '../sandbox/languages.ts';
import { MINE, type StudioFixture } from '../sandbox/messages.ts';
import type { PausePoint } from '../watch/playhead.ts';
import { toQuery } from '../watch/view-state.ts';
import { type Address, readAddress } from './address.ts';
import { StudioComparison } from './comparison.ts';
import { Declared } from './declared.ts';
import { Draft } from './draft.ts';
import { recordFixture } from './games.ts';
import { changeBetween, hasNewCode, type Origin, plays, type TeamsOnPitch } from './origin.ts';
import { fetchReplay } from './server.ts';
import { Stage } from './stage.ts';
import { isStoredReplay, storedReplay, storeReplay } from './stored-replays.ts';
import { facing, subjectOf, swapped } from './subject.ts';
import { valuesBySide, valuesCarriedOver } from './values.ts';

/** What the user has chosen, and what each choice puts on the screen. */
export class Studio extends Stage {
  readonly draft = new Draft();
  readonly writing = signal(false);
  readonly problems = new Problems(this.draft.source, this.writing);
  readonly listing = signal<Listing>({ teams: [], replays: [], start: {} });
  readonly declared = new Declared();
  readonly comparison = signal<StudioComparison | undefined>(undefined);
  /** Set while the game on show is one of a run of many, so that the next run has the same seed. */
  readonly #runSeed = signal<number | undefined>(undefined);
  /** Where the team that was last compared stands in the fixture. */
  readonly #compared = signal<Side | undefined>(undefined);
  /** The teams from files that the editor's team has taken off the pitch. */
  #displaced: TeamsOnPitch | undefined;
  /** Whether or not it made a game. */
  #lastPlayed: Origin | undefined;

  /** What a game would be made from now. */
  readonly origin = computed(
    (): Origin => ({
      fixture: this.fixture.value,
      editor: this.draft.source.value,
      files: this.listing.value.teams,
    }),
  );

  /** The side of the team that a run of many games is about. */
  readonly subject = computed(() => subjectOf(this.fixture.value, this.#compared.value));

  /** Why the comparison on show is not the one that Compare would make now. */
  readonly changeSinceComparison = computed(() => {
    const comparison = this.comparison.value;
    return comparison && changeBetween(comparison.origin.value, this.#originOfRun);
  });

  readonly address = computed((): Address => {
    const isOnShow = this.comparison.value && (this.changeSinceComparison.value ?? 'team') === 'team';
    return {
      fixture: this.fixture.value,
      replay: this.replay.value?.id,
      view: this.view.value,
      writing: this.writing.value,
      language: this.draft.language.value,
      compare: isOnShow ? this.subject.value : undefined,
      runSeed: this.#runSeed.value,
    };
  });

  /** The teams from the server's files that are in the fixture. */
  readonly fileTeams = computed(() =>
    this.listing.value.teams.filter(({ id }) => plays(this.fixture.value, id)),
  );

  /** Whether a team has been edited since something was made from it. */
  isOld(origin: Origin | undefined): boolean {
    return origin !== undefined && hasNewCode(origin, this.origin.value);
  }

  labelOf(id: string): string {
    if (id === MINE) return "The editor's team";
    return isBuiltIn(id)
      ? builtInTeam(id).name
      : (this.listing.value.teams.find((team) => team.id === id)?.path ?? id);
  }

  /** Returns false if the address makes no game. */
  visit(text: string): boolean {
    let address: Address;
    try {
      address = readAddress(text);
    } catch (error) {
      this.complain('This address makes no game', error as Error);
      return false;
    }
    batch(() => {
      this.viewing.choose(address.view);
      this.writing.value = address.writing;
      if (address.language) this.#setLanguage(address.language);
      this.fixture.value = address.fixture;
      this.#runSeed.value = address.runSeed;
      this.#compared.value = address.compare;
      this.#displaced = address.writing ? this.#filesOfCommandLine : undefined;
      if (address.replay) this.openReplay(address.replay, address.view.at);
      else this.#play(address.view.at);
      if (address.compare) this.#compare();
      else this.endComparison();
    });
    return true;
  }

  /** Shows what the server was started with. Somebody who is writing a team keeps it on the pitch. */
  followCommandLine(): void {
    const { west, east, params } = this.fixture.value;
    const kept = { west, east, set: assignmentsOf(params), write: true, replay: undefined };
    const isWriting = this.writing.value && plays({ west, east }, MINE);
    this.visit(String(toQuery({ ...this.listing.value.start, ...(isWriting && kept) })));
  }

  choose(change: Partial<StudioFixture>): void {
    const before = this.fixture.value;
    const fixture = { ...before, params: valuesCarriedOver(before, { ...before, ...change }), ...change };
    const compared = this.#compared.value;
    batch(() => {
      if (compared && fixture[compared] !== before[compared]) this.#compared.value = undefined;
      if (change.seed !== undefined) this.#runSeed.value = undefined;
      this.fixture.value = { ...fixture, kickerFollows: fixture.kickerFollows && fixture.rules === 'tcl' };
      this.#play();
    });
  }

  swapSides(): void {
    const compared = this.#compared.value;
    batch(() => {
      this.fixture.value = swapped(this.fixture.value);
      this.#compared.value = compared && otherSide(compared);
      this.#play();
    });
  }

  /** Replaces the values that are set in one side's team. */
  setValues(side: Side, values: ParamValues): void {
    const fixture = this.fixture.value;
    const params = valuesBySide((each) => (each === side ? values : fixture.params?.[each]));
    this.fixture.value = { ...fixture, params };
    this.playAgain();
  }

  /** For when the editor holds another team. */
  forgetEditorValues(): void {
    const fixture = this.fixture.value;
    const params = valuesBySide((side) => (fixture[side] === MINE ? undefined : fixture.params?.[side]));
    this.fixture.value = { ...fixture, params };
  }

  /** Shows one game of a comparison, such as its worst loss. `side` is where its subject played. */
  watchGameOf(comparison: StudioComparison, seed: number, side: Side, at?: PausePoint): void {
    batch(() => {
      this.fixture.value = comparison.gameWith(seed, side);
      this.#runSeed.value = comparison.fixture.seed;
      this.#compared.value = side;
      this.#play(at);
    });
  }

  /** Plays the same seed with the latest code. Somebody who has paused on a moment stays with it. */
  playAgain(): void {
    const { at } = this.view.value;
    const studying = at && (at.inspect || (at.tick > 0 && !this.viewing.playhead.value?.atEnd.value));
    this.#play(studying && !this.replay.value ? at : undefined);
  }

  /** Leaves the editor, and brings back any teams from files that its team replaced. */
  watch(): void {
    this.writing.value = false;
    if (this.#displaced && plays(this.fixture.value, MINE)) this.choose(this.#displaced);
    this.#displaced = undefined;
  }

  /** Puts the editor's team on the pitch. If it is not there yet it plays east, whose frame is the screen's. */
  runMine(): void {
    const { west, east, params } = this.fixture.value;
    const hasFiles = this.fileTeams.value.length > 0;
    this.writing.value = true;
    if (plays({ west, east }, MINE) && !hasFiles) {
      this.playAgain();
      return;
    }
    if (hasFiles && !plays({ west, east }, MINE)) this.#displaced = { west, east, params };
    this.viewing.drawings.east.value = true;
    this.choose({ west: [west, east].find(isBuiltIn) ?? 'rollers', east: MINE });
  }

  /** Shows the draft in this language, and runs it. */
  writeIn(language: StudioLanguage): void {
    this.#setLanguage(language);
    this.runMine();
  }

  /** Edited code also plays the seed on show again, so that the game and the sliders go with the result. */
  compare(): void {
    if (this.isOld(this.#lastPlayed)) this.playAgain();
    this.#compare();
  }

  endComparison(): void {
    this.comparison.value?.stop();
    this.comparison.value = undefined;
  }

  openReplayFile(name: string, read: () => Promise<string>): void {
    this.show(`Cannot open ${name}`, async () => {
      const text = await read();
      const playback = readReplay(text);
      return { playback, replay: { name, id: await storeReplay({ name, text }) } };
    });
  }

  /** One that the server offers, or that was opened from a file before. */
  openReplay(id: string, at?: PausePoint): void {
    const path = this.listing.value.replays.find((replay) => replay.id === id)?.path;
    const load = async (signal: AbortSignal) => {
      const { name, text } = isStoredReplay(id)
        ? await storedReplay(id)
        : { name: path ?? id, text: await fetchReplay(id, signal) };
      return { playback: readReplay(text), replay: { name, id } };
    };
    this.show(`Cannot open the replay ${path ?? ''}`.trim(), load, at);
  }

  /** For a run of many games, whose subject is west. */
  get #originOfRun(): Origin {
    const { fixture, ...code } = this.origin.value;
    const seed = this.#runSeed.value ?? fixture.seed;
    return { ...code, fixture: { ...facing(this.subject.value, fixture), seed } };
  }

  #compare(): void {
    const origin = this.#originOfRun;
    const comparison = new StudioComparison(origin);
    batch(() => {
      this.endComparison();
      this.#compared.value = this.subject.value;
      this.comparison.value = comparison;
      this.trouble.value = undefined;
    });
    comparison
      .run((asked) => this.declared.settle(asked))
      .then(
        () => {
          const game = comparison.report.value?.firstFault;
          if (game)
            this.#noteFaults(origin.editor, comparison.gameWith(game.result.seed, game.side), game.result);
        },
        (error) => {
          this.endComparison();
          this.#noteLoadError(origin.editor, error);
          this.complain('Cannot compare the teams', error, origin);
        },
      );
  }

  get #filesOfCommandLine(): TeamsOnPitch | undefined {
    const { teams, start } = this.listing.value;
    const { west, east, params } = readAddress(String(toQuery(start))).fixture;
    return teams.some(({ id }) => plays({ west, east }, id)) ? { west, east, params } : undefined;
  }

  #setLanguage(language: StudioLanguage): void {
    if (language === this.draft.language.value) return;
    this.endComparison();
    this.draft.language.value = language;
    this.forgetEditorValues();
  }

  #play(at?: PausePoint): void {
    const asked = this.origin.value;
    const load = async (signal: AbortSignal) => {
      try {
        const origin = await this.declared.settle(asked);
        signal.throwIfAborted();
        this.fixture.value = origin.fixture;
        const playback = await recordFixture(origin, signal);
        this.#noteFaults(asked.editor, origin.fixture, playback.result);
        return { playback, origin };
      } catch (error) {
        this.#noteLoadError(asked.editor, error);
        throw error;
      }
    };
    this.#lastPlayed = asked;
    this.replay.value = undefined;
    this.declared.follow(asked);
    this.show('Cannot play this game', load, at, asked);
  }

  #noteFaults(source: EditorSource, fixture: StudioFixture, result: GameResult): void {
    const fault = faultsOf(result).find(({ side }) => fixture[side] === MINE);
    if (plays(fixture, MINE)) this.problems.ran(source, fault);
  }

  #noteLoadError(source: EditorSource, error: unknown): void {
    if (error instanceof CodeError) this.problems.ran(source, error.failure);
  }
}
