package io.tallyboard.server.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.MalformedBody;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.core.window.query.Unreadable;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.NotSupportedException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives every failure of a resource the one error format. */
public class ProblemMapper {
    private static final Logger LOG = Logger.getLogger(ProblemMapper.class);

    // The two narrower types are named to take the place of Quarkus's own mappers for them.
    @ServerExceptionMapper({Exception.class, WebApplicationException.class, MismatchedInputException.class})
    Response map(Exception failure, HttpServerRequest request) {
        // A resource's input stream would collect the rest of a refused body in memory, however large.
        request.handler(null).resume();
        return problemOf(failure).toResponse();
    }

    public static Problem problemOf(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapsJson = failure instanceof WebApplicationException && cause instanceof JsonProcessingException;
        if (cause != null && (wrapsJson || failure instanceof CompletionException)) {
            return problemOf(cause);
        }
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure instanceof InvalidField invalid) {
            return Problem.invalid(invalid.field(), invalid.reason());
        }
        if (failure instanceof MalformedBody malformed) {
            return new Problem(400, String.valueOf(malformed.getMessage()));
        }
        if (failure instanceof Unreadable window) {
            return new Problem(window.isStopped() ? 409 : 503, String.valueOf(window.getMessage()));
        }
        if (failure instanceof StoreException store && store.isDamage()) {
            return Problem.unavailable("Stored data that this needs is damaged; /q/health/ready says what to do.");
        }
        if (failure instanceof StoreException) {
            return Problem.unavailable("Storage has failed: " + failure.getMessage() + ". It is safe to try again.");
        }
        if (failure instanceof JsonProcessingException json) {
            return ofJson(json);
        }
        if (failure instanceof NotSupportedException) {
            return new Problem(415, "Send the header Content-Type: application/json.");
        }
        if (failure instanceof WebApplicationException web) {
            Response.StatusType status = web.getResponse().getStatusInfo();
            return new Problem(status.getStatusCode(), status.getReasonPhrase() + ".");
        }
        LOG.error("A request failed", failure);
        return new Problem(500, "The server failed; its log says why.");
    }

    private static Problem ofJson(JsonProcessingException failure) {
        if (failure instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            String field = mapping.getPath().get(mapping.getPath().size() - 1).getFieldName();
            return Problem.invalid(field == null ? "body" : field, "is unknown, or its value is of the wrong kind");
        }
        return Problem.invalid("body", "is not the JSON that this call takes");
    }
}
