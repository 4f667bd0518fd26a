package litgrove;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;
import org.opensearch.common.hash.MessageDigests;
import org.opensearch.common.util.concurrent.ThreadContext;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.rest.RestStatus;
import org.opensearch.plugins.ActionPlugin;
import org.opensearch.plugins.NetworkPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.ratelimitting.admissioncontrol.enums.AdmissionControlActionType;
import org.opensearch.rest.BytesRestResponse;
import org.opensearch.rest.RestChannel;
import org.opensearch.rest.RestHandler;
import org.opensearch.rest.RestRequest;
import org.opensearch.transport.TransportInterceptor;
import org.opensearch.transport.TransportRequest;
import org.opensearch.transport.TransportRequestHandler;
import org.opensearch.transport.TransportService;
import org.opensearch.transport.client.node.NodeClient;

/** Closes the HTTP port to requests without the library's secret, and the transport port to all. */
public final class Lock extends Plugin implements ActionPlugin, NetworkPlugin, TransportInterceptor {
    /** The SHA-256 of the right Authorization header. Unlike the header, it is safe on a command line. */
    static final String DIGEST = System.getProperty("litgrove.digest");
    static volatile long lastUse;

    @Override
    public UnaryOperator<RestHandler> getRestHandlerWrapper(ThreadContext context) {
        return handler -> new RestHandler.Wrapper(handler) {
            @Override
            public void handleRequest(RestRequest request, RestChannel channel, NodeClient client) throws Exception {
                if (opens(request.header("Authorization"))) {
                    lastUse = System.nanoTime();
                    super.handleRequest(request, channel, client);
                } else {
                    channel.sendResponse(new BytesRestResponse(RestStatus.UNAUTHORIZED, "This engine needs its library's secret."));
                }
            }
        };
    }

    private static boolean opens(String header) {
        return header != null
            && MessageDigests.toHexString(MessageDigests.sha256().digest(header.getBytes(StandardCharsets.UTF_8))).equals(DIGEST);
    }

    @Override
    public List<TransportInterceptor> getTransportInterceptors(NamedWriteableRegistry registry, ThreadContext context) {
        return List.of(this);
    }

    @Override
    public <T extends TransportRequest> TransportRequestHandler<T> interceptHandler(
        String action, String executor, boolean force, TransportRequestHandler<T> handler
    ) {
        return (request, channel, task) -> {
            if (!TransportService.DIRECT_RESPONSE_PROFILE.equals(channel.getProfileName())) {
                throw new SecurityException("This engine speaks to no other node.");
            }
            handler.messageReceived(request, channel, task);
        };
    }

    @Override
    public <T extends TransportRequest> TransportRequestHandler<T> interceptHandler(
        String action, String executor, boolean force, TransportRequestHandler<T> handler, AdmissionControlActionType type
    ) {
        return interceptHandler(action, executor, force, handler);
    }
}
