package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventRules;
import java.util.List;
import java.util.Map;

/** How a file was understood. {@link OrderFile} says what each part means. */
record Reading(
        EventRules rules,
        List<String> columns,
        Map<String, String> mapping,
        List<String> notes,
        boolean guessedAmount,
        boolean shopifyExportWithoutId) {}
