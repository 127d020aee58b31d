import { TextField } from "../base/Field";
import { useWorkWords } from "./words";

type Props = { value: string; error?: string; onChange: (value: string) => void };

export function SeedField(props: Props) {
  const words = useWorkWords();
  return <TextField label={words.seed} hint={words.seedHint} inputMode="numeric" {...props} />;
}
