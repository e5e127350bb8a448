package io.tallyboard.server.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.jackson.ObjectMapperCustomizer;
import io.tallyboard.core.json.Json;
import jakarta.inject.Singleton;

/** Makes the resources write JSON as the rest of the program does. */
@Singleton
class JsonStyle implements ObjectMapperCustomizer {
    @Override
    public void customize(ObjectMapper mapper) {
        Json.configure(mapper);
    }
}
