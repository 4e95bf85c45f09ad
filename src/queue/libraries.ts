// Loaded by its path, so that the wheel has these in a bundle of their own, which other commands never read.
export { Queue, QueueEvents, UnrecoverableError, WaitingError, Worker } from 'bullmq';
export { Redis } from 'ioredis';
