// What a page and the service worker say to each other.

export interface Ask {
  /**
   * "keep" has the worker fetch what its copy lacks. "show" has it answer from that copy, whole or not.
   * "leave" has it delete every copy, and stop.
   */
  wants: "keep" | "show" | "leave";
  /** That of the page which asks. */
  version: string;
}

export interface Standing {
  answers: Ask["wants"];
  /** The newest that the browser knows of. */
  version: string;
  /** Every file of that version is on this device. */
  isFinished: boolean;
  /** So is every file of the version that is shown, which may be an older one. */
  isKept: boolean;
}
