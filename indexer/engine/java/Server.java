package litgrove;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.opensearch.Version;
import org.opensearch.action.admin.cluster.health.ClusterHealthResponse;
import org.opensearch.analysis.common.CommonAnalysisModulePlugin;
import org.opensearch.common.settings.Settings;
import org.opensearch.http.HttpServerTransport;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.plugins.PluginInfo;
import org.opensearch.transport.Netty4ModulePlugin;

/**
 * An OpenSearch node at home in the working directory. Arguments are settings, as name=value.
 * It stands in for the stock launcher so that every class is on one class path, which Java can load ahead of time.
 */
public final class Server extends Node {
    private static final Path ADDRESS = Path.of("address");
    private static final long IDLE_SECONDS = Long.getLong("litgrove.idle", 0);

    private Server(Settings settings, List<PluginInfo> plugins) {
        super(InternalSettingsPreparer.prepareEnvironment(settings, Map.of(), null, () -> "litgrove"), plugins, true);
    }

    public static void main(String[] arguments) {
        try {
            Server server = new Server(settings(arguments), plugins());
            Runtime.getRuntime().addShutdownHook(new Thread(server::shutDown));
            server.start();
            if (Lock.DIGEST == null) Thread.currentThread().join(); // A member of a cluster runs until it is stopped.
            server.awaitRecovery();
            server.announce();
            awaitDisuse();
            System.exit(0);
        } catch (Throwable failure) {
            LogManager.getLogger(Server.class).error("The engine failed", failure);
            while (failure.getCause() != null) failure = failure.getCause();
            System.err.println(failure.toString().replace('\n', ' '));
            Runtime.getRuntime().halt(1);
        }
    }

    private static Settings settings(String[] arguments) {
        Settings.Builder settings = Settings.builder().put("path.home", ".");
        for (String argument : arguments) {
            String[] setting = argument.split("=", 2);
            settings.put(setting[0], setting[1]);
        }
        return settings.build();
    }

    private static List<PluginInfo> plugins() {
        List<Class<?>> classes = new ArrayList<>(List.of(Netty4ModulePlugin.class, CommonAnalysisModulePlugin.class));
        if (Lock.DIGEST != null) classes.add(Lock.class);
        return classes.stream()
            .map(each -> new PluginInfo(each.getName(), "", "1", Version.CURRENT, "21", each.getName(), List.of(), false))
            .toList();
    }

    /** Waits while shards are on their way. A broken index must not keep the others out of reach. */
    private void awaitRecovery() {
        ClusterHealthResponse health;
        do {
            health = client().admin().cluster().prepareHealth()
                .setWaitForYellowStatus().setWaitForNoInitializingShards(true).setTimeout("10s").get();
        } while (health.isTimedOut()
            && health.getInitializingShards() + health.getNumberOfInFlightFetch() + health.getNumberOfPendingTasks() > 0);
    }

    private void announce() throws IOException {
        int port = injector().getInstance(HttpServerTransport.class).boundAddress().publishAddress().getPort();
        Path draft = Files.writeString(Path.of("tmp", "address"), port + " " + ProcessHandle.current().pid());
        Files.move(draft, ADDRESS, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void awaitDisuse() throws InterruptedException {
        Lock.lastUse = System.nanoTime();
        while ((System.nanoTime() - Lock.lastUse) / 1e9 < IDLE_SECONDS) {
            Thread.sleep(1000);
            // The library was deleted. An orderly close would write files, and so bring its folder back.
            if (!Files.exists(ADDRESS.toAbsolutePath())) Runtime.getRuntime().halt(0);
        }
    }

    private void shutDown() {
        try {
            close();
        } catch (IOException failure) {
            LogManager.getLogger(Server.class).error("The engine did not close cleanly", failure);
        }
    }
}
