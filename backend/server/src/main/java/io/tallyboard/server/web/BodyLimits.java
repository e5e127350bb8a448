package io.tallyboard.server.web;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;

/**
 * Reads each request's body up to a small limit before its route runs, so that a new route has one without asking and a
 * slow sender holds no thread. Only the routes named here read their own, and they must bound it themselves.
 */
@Singleton
class BodyLimits {
    /** After the gate: nothing is read for a caller who is refused. */
    private static final int PRIORITY = 300;

    private static final Pattern READS_ITS_OWN =
            Pattern.compile("/api/(orders|imports|catalogue|webhooks/\\w+|windows/evaluate)/?");
    private static final Pattern NEEDS_NO_TOKEN = Pattern.compile("/api/session/?|/(?!api/).*");
    private static final int TOKENLESS_KB = 4;
    private static final int USUAL_KB = 1024;

    void install(@Observes Filters filters) {
        filters.register(BodyLimits::limit, PRIORITY);
    }

    private static void limit(RoutingContext context) {
        HttpServerRequest request = context.request();
        String path = context.normalizedPath();
        if (!mayHaveBody(request) || readsItsOwn(request, path)) {
            context.next();
            return;
        }
        int limitKb = NEEDS_NO_TOKEN.matcher(path).matches() ? TOKENLESS_KB : USUAL_KB;
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null && Long.parseLong(declared) > limitKb * 1024L) {
            refuse(context, limitKb);
        } else {
            read(context, limitKb);
        }
    }

    /** A window may be named "evaluate", and its definition is put, not posted. */
    private static boolean readsItsOwn(HttpServerRequest request, String path) {
        String method = path.startsWith("/api/catalogue") ? "PUT" : "POST";
        return request.method().name().equals(method)
                && READS_ITS_OWN.matcher(path).matches();
    }

    private static boolean mayHaveBody(HttpServerRequest request) {
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        boolean framed =
                request.version() == HttpVersion.HTTP_2 || request.headers().contains("Transfer-Encoding");
        return !request.isEnded() && (declared == null ? framed : !declared.equals("0"));
    }

    private static void read(RoutingContext context, int limitKb) {
        HttpServerRequest request = context.request();
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
            if (body.length() + chunk.length() > limitKb * 1024) {
                request.handler(null).endHandler(null);
                refuse(context, limitKb);
            } else {
                body.appendBuffer(chunk);
            }
        });
        request.endHandler(ended -> {
            ((RoutingContextInternal) context).setBody(body);
            context.next();
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.headers().remove(HttpHeaders.EXPECT);
            request.response().writeContinue();
        }
        request.resume();
    }

    private static void refuse(RoutingContext context, int limitKb) {
        new Problem(413, "The body is over " + limitKb + " kB, which is the limit for this call.").sendTo(context);
    }
}
