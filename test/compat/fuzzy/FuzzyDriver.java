import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.nacos.api.config.listener.ConfigFuzzyWatchChangeEvent;
import com.alibaba.nacos.api.naming.listener.FuzzyWatchChangeEvent;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.concurrent.TimeUnit;

/** Adds fuzzy watch, which only nacos-client 3.x has, to the commands of Driver. */
public class FuzzyDriver {
    static class Configs extends com.alibaba.nacos.api.config.listener.AbstractFuzzyWatchEventWatcher {
        @Override
        public void onEvent(ConfigFuzzyWatchChangeEvent event) {
            Driver.send("event", "fuzzy", "type", event.getChangedType(), "name", event.getDataId());
        }
    }

    static class Services extends com.alibaba.nacos.api.naming.listener.AbstractFuzzyWatchEventWatcher {
        @Override
        public void onEvent(FuzzyWatchChangeEvent event) {
            Driver.send("event", "fuzzy", "type", event.getChangeType(), "name", event.getServiceName());
        }
    }

    public static void main(String[] args) throws Exception {
        // Driver must take the real standard output first.
        Class.forName("Driver");
        System.setOut(System.err);
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            Driver.Command command = Driver.JSON.fromJson(line, Driver.Command.class);
            try {
                Driver.send("id", command.id, "result", run(command));
            } catch (Exception error) {
                Driver.send("id", command.id, "error", error.toString());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    static Object run(Driver.Command c) throws Exception {
        return switch (c.op) {
            case "watchConfigs" ->
                Driver.config.fuzzyWatchWithGroupKeys(c.dataId, c.group, new Configs()).get(60, TimeUnit.SECONDS);
            case "watchServices" ->
                Driver.naming().fuzzyWatchWithServiceKeys(c.service, c.group, new Services()).get(60, TimeUnit.SECONDS).getData();
            default -> Driver.run(c);
        };
    }
}
