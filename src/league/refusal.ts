import { UsageError } from '../common/errors.ts';

export const STATUS = {
  wrongRequest: 400,
  unknownLink: 401,
  forbidden: 403,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
  tooOften: 429,
  busy: 503,
  cannotStore: 507,
};

/** A request that the league will not serve. The message is for whoever sent it. */
export class RequestRefusal extends UsageError {
  readonly status: number;
  readonly retrySeconds: number | undefined;

  constructor(kind: keyof typeof STATUS, message: string, retrySeconds?: number) {
    super(message);
    this.status = STATUS[kind];
    this.retrySeconds = retrySeconds;
  }
}
