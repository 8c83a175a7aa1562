import type { ProviderInfo } from '../protocol';

/** `PROVIDER/NAME`. */
export function fullName({ provider }: ProviderInfo, name: string): string {
  return `${provider}/${name}`;
}

/** A model's name for people: `PROVIDER/NAME` without the provider. */
export function shortName(model: string): string {
  return model.slice(model.indexOf('/') + 1);
}

/** Those of a provider's models that hold what was typed. */
export function matching(provider: ProviderInfo, search: string): string[] {
  return provider.models.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));
}
