// The Soccer Spaniels. The strategy is Greg Eisenhauer's.
import type { Direction, Team, View } from 'gridsoccer';
import { adjacentBall, firstFree, randomDirection } from 'gridsoccer/kit';

export default {
  name: 'Soccer Spaniels',
  description: "Greg Eisenhauer's eager chasers, who step round anything in their way.",
  create({ field, random }) {
    const eitherFree = (view: View, one: Direction, other: Direction) =>
      random() < 0.5 ? firstFree(view, one, other) : firstFree(view, other, one);

    function chase(view: View): Direction | undefined {
      switch (view.ballDirection) {
        case 'N':
        case 'NE':
          return firstFree(view, 'NE') ?? eitherFree(view, 'N', 'E');
        case 'NW':
          return firstFree(view, 'NW') ?? eitherFree(view, 'N', 'W');
        case 'SW':
          return firstFree(view, 'SW') ?? eitherFree(view, 'S', 'W');
        case 'SE':
          return firstFree(view, 'SE') ?? eitherFree(view, 'S', 'W');
        case 'S':
          return firstFree(view, 'SE', 'S', 'SW');
        case 'W':
          return eitherFree(view, 'NW', 'SW') ?? firstFree(view, 'W');
        case 'E':
          return eitherFree(view, 'NE', 'SE') ?? firstFree(view, 'E');
      }
    }

    return {
      act(view) {
        const ball = adjacentBall(view);
        // A kick at the sideline would be wasted, so get on to the ball's row instead.
        if (ball === 'NW' && view.y === 2) return 'N';
        if (ball === 'SW' && view.y === field.height - 3) return 'S';
        if (ball === 'W' || ball === 'NW' || ball === 'SW') return 'KICK';
        return chase(view) ?? randomDirection(random);
      },
    };
  },
} satisfies Team;
