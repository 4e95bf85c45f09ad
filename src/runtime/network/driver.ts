// Plays a network as `networkPolicy` does. It is data, so no code of the team's is run.
import { seededRandom } from '../../game/chance.ts';
import { Code } from '../../game/directions.ts';
import { type Driver, notAnAction } from '../../game/driver.ts';
import type { Briefing } from '../../game/match.ts';
import type { Senses } from '../../game/view.ts';
import { OBSERVATION_SIZES, TurnEncoder } from '../../kit/encoder.ts';
import { NetworkPlayers } from '../../kit/network.ts';
import type { Network } from '../../kit/network-format.ts';
import type { Evaluator } from '../../kit/network-layers.ts';
import { evaluatorOf } from './evaluator.ts';

/** What all of a network's games share. It holds nothing from one turn to the next. */
interface Shared {
  readonly network: Network;
  readonly evaluate: Evaluator;
  readonly observation: Float32Array;
}

class NetworkDriver implements Driver {
  readonly #shared: Shared;
  #senses!: Senses;
  #encoder!: TurnEncoder;
  #players!: NetworkPlayers;

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  create({ rules, seed }: Briefing, senses: Senses): void {
    this.#senses = senses;
    const { network, evaluate } = this.#shared;
    this.#encoder = new TurnEncoder(rules, network.observation);
    this.#players = new NetworkPlayers(network, evaluate, seededRandom(seed));
  }

  hook(): void {}

  act(): number {
    const { observation } = this.#shared;
    this.#encoder.encodeSenses(this.#senses, observation, 0);
    const action = this.#players.choose(observation, this.#senses.player(), this.#senses.tick());
    if (action === Code.None) throw notAnAction(undefined);
    return action;
  }
}

/** Returns what makes a driver for each game. */
export function networkDrivers(network: Network): () => Driver {
  const observation = new Float32Array(OBSERVATION_SIZES[network.observation]);
  const shared = { network, evaluate: evaluatorOf(network), observation };
  return () => new NetworkDriver(shared);
}
