// The teams that an environment has loaded. One whose files have been written again is loaded again.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { LoadError } from '../common/errors.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { CHOICE_MARK } from '../pack/pack.ts';
import { readTeamArgument, spellTeam } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';

export interface TeamLoader {
  /** Takes a built-in team's id or a path. Throws a `LoadError`. */
  load(name: string): Promise<PackedTeam>;
  host(team: PackedTeam): TeamHost;
  warn(text: string): void;
}

/** A team as it was last read. */
export interface TeamSource {
  /** Means the same in any working folder. */
  readonly name: string;
  host: TeamHost;
  /** Changes when its files do. */
  stamp: string;
}

function fullName(typed: string): string {
  const team = readTeamArgument(typed);
  return team.kind === 'built-in' ? spellTeam(team) : resolve(team.path);
}

function stampOf(name: string, { files }: PackedTeam): string {
  if (files.length === 0) return '';
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  // The name may be a link, which can be pointed at another checkpoint.
  const target = statOf(name.split(CHOICE_MARK)[0])?.ino;
  return [target, ...files.map(statOf).flatMap((file) => [file?.ino, file?.size, file?.ctimeMs])].join();
}

export class LoadedTeams {
  readonly #loader: TeamLoader;
  readonly #sources = new Map<string, TeamSource>();
  readonly #open = new Set<TeamHost>();

  constructor(loader: TeamLoader) {
    this.#loader = loader;
  }

  /** Throws a `LoadError`. */
  async read(typed: string): Promise<TeamSource> {
    const name = fullName(typed);
    const known = this.#sources.get(name);
    if (known && known.stamp === stampOf(name, known.host.team)) return known;
    const team = await this.#loader.load(typed);
    const source = { name, host: this.hostOf(team), stamp: stampOf(name, team) };
    this.#sources.set(name, source);
    return source;
  }

  /** A team that no longer loads may be half written, so its last version plays on. */
  async refresh(source: TeamSource): Promise<void> {
    const stamp = stampOf(source.name, source.host.team);
    if (stamp === source.stamp) return;
    source.stamp = stamp;
    try {
      source.host = this.hostOf(await this.#loader.load(source.name));
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      this.#sources.delete(source.name);
      this.#loader.warn(`${source.host.team.name} plays on as it was last read: ${error.message}`);
    }
  }

  hostOf(team: PackedTeam): TeamHost {
    const isSame = (open: TeamHost) => open.team.id === team.id && open.team.name === team.name;
    const host =
      [...this.#open].find((open) => isSame(open) && open.team.root === team.root) ?? this.#loader.host(team);
    this.#open.add(host);
    return host;
  }

  get count(): number {
    return this.#open.size;
  }

  async flush(): Promise<void> {
    await Promise.all([...this.#open].map((host) => host.flush()));
  }

  async closeAllBut(kept: ReadonlySet<TeamHost | undefined>): Promise<void> {
    const unused = [...this.#open].filter((host) => !kept.has(host));
    for (const host of unused) this.#open.delete(host);
    for (const [name, { host }] of this.#sources) if (!kept.has(host)) this.#sources.delete(name);
    await Promise.all(unused.map((host) => host.close()));
  }

  close(): Promise<void> {
    return this.closeAllBut(new Set());
  }
}
