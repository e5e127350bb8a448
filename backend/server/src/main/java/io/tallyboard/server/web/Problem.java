package io.tallyboard.server.web;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.tallyboard.core.json.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.Map;

/** An error for the caller, sent as {@code application/problem+json}. Throw it from any resource. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final String MEDIA_TYPE = "application/problem+json";

    private final int status;
    private final LinkedHashMap<String, Object> members = new LinkedHashMap<>();

    public Problem(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
        members.put("title", HttpResponseStatus.valueOf(status).reasonPhrase());
        members.put("status", status);
        members.put("detail", detail);
    }

    public static Problem invalid(String field, String reason) {
        return new Problem(400, field + ": " + reason).with("field", field);
    }

    public static Problem unavailable(String detail) {
        return new Problem(503, detail);
    }

    /** Adds a member to the answer. */
    public Problem with(String name, Object value) {
        members.put(name, value);
        return this;
    }

    public int status() {
        return status;
    }

    /** For handlers outside Quarkus REST. What is left of the request's body is thrown away as it comes. */
    public void sendTo(RoutingContext context) {
        headers().forEach(context.response()::putHeader);
        context.response().setStatusCode(status).end(Buffer.buffer(Json.write(members)));
        context.request().resume();
    }

    Response toResponse() {
        Response.ResponseBuilder response = Response.status(status).entity(Json.write(members));
        headers().forEach(response::header);
        return response.build();
    }

    private Map<String, String> headers() {
        return switch (status) {
            case 401 -> Map.of("Content-Type", MEDIA_TYPE, "WWW-Authenticate", "Bearer");
            case 429, 503 -> Map.of("Content-Type", MEDIA_TYPE, "Retry-After", "1");
            default -> Map.of("Content-Type", MEDIA_TYPE);
        };
    }
}
