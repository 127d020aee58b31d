import { useQuery } from "@tanstack/react-query";
import { api, reply, type Schemas } from "../api/client";

export type Catalogue = Schemas["Catalogue"];
export type Module = Schemas["ModuleForm"];

export const useCatalogue = () =>
  useQuery({ queryKey: ["modules"], queryFn: () => reply(api.GET("/api/v1/modules")) });

const PARTNERS: Record<string, [type: string, count: number] | null> = {
  bounded_confidence_env: null,
  commons_tragedy_env: ["commons_tragedy_agent", 5],
  prisoners_dilemma_env: ["prisoners_dilemma_agent", 2],
  public_goods_env: ["public_goods_agent", 4],
  reputation_game_env: ["discriminator_agent", 20],
  threshold_cascade_env: null,
  trust_game_env: ["trust_game_agent", 8],
  volunteer_dilemma_env: ["volunteer_dilemma_agent", 4],
};

/** The agents that a world's form opens with: none where it brings its own people. */
export function partnersOf({ type, is_custom, tools }: Module) {
  if (type in PARTNERS) return PARTNERS[type];
  // A person can act in any world, if it has a tool to act with.
  return is_custom && tools.every((tool) => tool.readonly) ? null : (["person_agent", 4] as const);
}
