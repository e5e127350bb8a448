package io.tallyboard.core.shop;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One call of a shop's webhook.
 *
 * @param site the address of the shop that sent it
 * @param body what the shop's {@link AllowList} kept
 */
public record Delivery(@Nullable String topic, @Nullable String site, JsonNode body) {}
