// What is unpacked at most. docs/submissions.md states these.

/** For one student or group. */
export const SUBMISSION_LIMITS = {
  bytes: 100_000_000,
  files: 2000,
  /** Archives within archives, of which the download itself is not one. */
  archiveDepth: 3,
  folderDepth: 32,
  /** Names in all of its archives, with those that are passed over, such as a virtual environment's. */
  listedNames: 50_000,
};

export const DOWNLOAD_LIMITS = { bytes: 5_000_000_000, listedNames: 500_000 };
