import { useLocation } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';

type Name = 'project' | 'range' | 'milestone' | 'unit' | 'tables' | 'person' | 'kind';
type Choices = Partial<Record<Name, string>>;

/** What is chosen is in the address, so that Back, a reload and a link lead to the same. An empty choice is none. */
export function useChoices(): [Choices, (changes: Choices) => void] {
  const [path, navigate] = useLocation();
  const choices: Choices = Object.fromEntries(new URLSearchParams(useSearch()));

  function choose(changes: Choices) {
    const next = Object.entries({ ...choices, ...changes }).filter(([, value]) => value);
    navigate(next.length > 0 ? `${path}?${new URLSearchParams(next)}` : path);
  }
  return [choices, choose];
}
