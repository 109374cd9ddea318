import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.config.listener.Listener;
import com.alibaba.nacos.api.naming.NamingService;
import com.alibaba.nacos.api.naming.listener.NamingEvent;
import com.alibaba.nacos.api.naming.pojo.Instance;
import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Drives every version of nacos-client. support/driver-process.ts describes the protocol. */
public class Driver {
    static class Command {
        int id, port;
        boolean ephemeral, subscribe;
        String op, address, namespace, username, password, dataId, group, content, type, casMd5, service, ip;
        Map<String, String> properties, metadata;
    }

    static final Gson JSON = new Gson();
    static final PrintStream REPLIES = new PrintStream(System.out, true, UTF_8);
    static final Properties settings = new Properties();
    static final Map<List<String>, Listener> listeners = new HashMap<>();
    static ConfigService config;
    static NamingService naming;

    public static void main(String[] args) throws Exception {
        System.setOut(System.err);
        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            Command command = JSON.fromJson(line, Command.class);
            try {
                send("id", command.id, "result", run(command));
            } catch (Exception error) {
                send("id", command.id, "error", error.toString());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    static Object run(Command c) throws Exception {
        switch (c.op) {
            case "create" -> create(c);
            case "get" -> { return config.getConfig(c.dataId, c.group, 10_000); }
            case "publish" -> { return publish(c); }
            case "remove" -> { return config.removeConfig(c.dataId, c.group); }
            case "listen" -> listen(c);
            case "unlisten" -> config.removeListener(c.dataId, c.group, listeners.remove(List.of(c.dataId, c.group)));
            case "register" -> naming().registerInstance(c.service, c.group, instance(c));
            case "deregister" -> naming().deregisterInstance(c.service, c.group, instance(c));
            case "instances" -> { return naming().getAllInstances(c.service, c.group, c.subscribe); }
            case "subscribe" -> naming().subscribe(c.service, c.group, event -> send(
                    "event", "service", "service", c.service, "group", c.group, "instances", ((NamingEvent) event).getInstances()));
            default -> throw new IllegalArgumentException("Unknown command " + c.op);
        }
        return null;
    }

    static void create(Command c) throws Exception {
        Map.of("serverAddr", c.address, "namespace", c.namespace, "username", c.username, "password", c.password)
                .forEach((name, value) -> { if (!value.isEmpty()) settings.put(name, value); });
        settings.putAll(c.properties);
        config = NacosFactory.createConfigService(settings);
    }

    static Object publish(Command c) throws Exception {
        if (c.casMd5 != null) {
            // By reflection, because 1.x has no such method.
            return ConfigService.class.getMethod("publishConfigCas", String.class, String.class, String.class, String.class)
                    .invoke(config, c.dataId, c.group, c.content, c.casMd5);
        }
        if (c.type != null) return config.publishConfig(c.dataId, c.group, c.content, c.type);
        return config.publishConfig(c.dataId, c.group, c.content);
    }

    static void listen(Command c) throws Exception {
        Listener listener = new AbstractListener() {
            @Override
            public void receiveConfigInfo(String content) {
                send("event", "config", "dataId", c.dataId, "group", c.group, "content", content);
            }
        };
        listeners.put(List.of(c.dataId, c.group), listener);
        config.addListener(c.dataId, c.group, listener);
    }

    static NamingService naming() throws Exception {
        if (naming == null) naming = NacosFactory.createNamingService(settings);
        return naming;
    }

    static Instance instance(Command c) {
        var instance = new Instance();
        instance.setIp(c.ip);
        instance.setPort(c.port);
        instance.setEphemeral(c.ephemeral);
        instance.setMetadata(c.metadata);
        return instance;
    }

    static void send(Object... namesAndValues) {
        var message = new HashMap<Object, Object>();
        for (int i = 0; i < namesAndValues.length; i += 2) message.put(namesAndValues[i], namesAndValues[i + 1]);
        REPLIES.println(JSON.toJson(message));
    }
}
