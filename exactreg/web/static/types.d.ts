// The shapes of what Python sends. `catalog.py` and `practice.py` make them.

type Values = Record<string, any>;
type Files = Record<string, string | { base64: string }>;
type Ask = (call: string, args: Values, files?: Files) => Promise<any>;
type Child = Node | string | false | null | undefined | Child[];

interface Stored {
  name: string;
  base64: string;
}

interface Field {
  name: string;
  label: string;
  kind?: "text" | "lines" | "choice" | "flag";
  help?: string;
  choices?: (string | [value: string, label: string])[];
  example?: string;
  isRequired?: boolean;
}

interface Offer {
  name: string;
  value: string;
  label: string;
}

interface Verdict {
  verdict: string;
  hint: string;
  line?: number;
  read?: string;
  meaning?: string;
  step?: string;
}

interface Part {
  letter: string;
  ask: string;
  more: string;
  out_of: number;
  boxes: { name: string; symbol: string; unit: string; right: string }[];
  choices: [letter: string, text: string, isRight: boolean][];
  takes_several: boolean;
  takes_words: boolean;
  solution: string;
}

interface Question {
  stem: string;
  file: Stored | null;
  parts: Part[];
  footnotes: string;
  tables: string;
  key: string;
}

interface Attempt {
  answers: Record<string, string>;
  checked: string[];
  isRevealed: boolean;
}

interface DataChoice {
  source: string; // a bundled set's name, or "typed", "file" or "none"
  text: string;
  file: Stored | null;
  options: Values;
}

interface Settings {
  is_served: boolean;
  notices: string;
  worker: string;
  largest?: number;
  datasets: Record<string, { description: string; formula: string; source: string; text: string }>;
  reading: Field[];
  fitting: Field[];
  checking: Field[];
  tools: Record<
    string,
    { tab: string; title: string; fields: Field[]; usual: Values; hasPoint: boolean }
  >;
  kinds: Record<string, string>;
  simulations: Record<string, Values>;
  example: { work: string; answer: Values };
  lacks: Record<string, string>;
  practice: {
    title: string;
    id: string;
    is_scorm: boolean;
    questions: { title: string; variants: Question[] }[];
  };
}

interface Backend {
  ready: Promise<void>;
  patience: number; // milliseconds that unwanted work may go on before it is stopped
  send(request: string, onProgress: (text: string) => void, stop: AbortSignal): Promise<Values>;
}
