// Talking to a course's system by SCORM 1.2: the score goes to it, and it keeps the student's place.

const ROOM = 4096; // characters that a system must be able to keep

/** @returns {Values | null} */
function findSystem() {
  for (let place of [window, window.opener, window.top?.opener]) {
    for (let depth = 0; place && depth < 20; depth += 1, place = place.parent) {
      try {
        if (place.API) return place.API;
      } catch {
        // A window from another site cannot be looked into, but the one above it might.
      }
    }
  }
  return null;
}

/** Null if the page was not opened by such a system. */
export function connect() {
  const system = findSystem();
  if (!system || String(system.LMSInitialize("")) !== "true") return null;
  /** @type {(name: string, value: string | number) => unknown} */
  const set = (name, value) => system.LMSSetValue(`cmi.${name}`, String(value));
  set("core.exit", "suspend");
  if (system.LMSGetValue("cmi.core.lesson_status") === "not attempted") {
    set("core.lesson_status", "incomplete");
  }
  addEventListener("pagehide", () => system.LMSFinish(""));
  return {
    /** @returns {Values} */
    recall() {
      try {
        return JSON.parse(system.LMSGetValue("cmi.suspend_data")) ?? {};
      } catch {
        return {};
      }
    },

    /** @param {Iterable<Values>} states From the fullest down. The first that fits is kept. */
    keep(states) {
      for (const state of states) {
        const text = JSON.stringify(state);
        if (text.length <= ROOM) return set("suspend_data", text);
      }
    },

    /**
     * A score that the system has is never lowered.
     * @param {number} percent
     * @param {boolean} isComplete
     */
    report(percent, isComplete) {
      const before = Number(system.LMSGetValue("cmi.core.score.raw")) || 0;
      set("core.score.min", 0);
      set("core.score.max", 100);
      set("core.score.raw", Math.max(before, Math.min(Number(percent.toFixed(2)), 100)));
      if (isComplete) set("core.lesson_status", "completed");
      system.LMSCommit("");
    },
  };
}
