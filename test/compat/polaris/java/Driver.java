import com.tencent.polaris.api.exception.ServerErrorResponseException;
import com.tencent.polaris.api.plugin.configuration.ConfigFileResponse;
import com.tencent.polaris.client.api.SDKContext;
import com.tencent.polaris.configuration.api.core.ConfigFile;
import com.tencent.polaris.configuration.api.core.ConfigFileMetadata;
import com.tencent.polaris.configuration.api.core.ConfigFilePublishService;
import com.tencent.polaris.configuration.api.core.ConfigFileService;
import com.tencent.polaris.configuration.api.rpc.ConfigPublishRequest;
import com.tencent.polaris.configuration.factory.ConfigFileServiceFactory;
import com.tencent.polaris.configuration.factory.ConfigFileServicePublishFactory;
import com.tencent.polaris.factory.ConfigAPIFactory;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import shade.polaris.com.fasterxml.jackson.databind.JsonNode;
import shade.polaris.com.fasterxml.jackson.databind.ObjectMapper;
import shade.polaris.com.fasterxml.jackson.databind.node.ObjectNode;

/** Drives polaris-java. ../../support/driver-process.ts describes the protocol. */
public class Driver {
  static final ObjectMapper json = new ObjectMapper();
  static final PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
  static ConfigFileService files;
  static ConfigFilePublishService publisher;

  public static void main(String[] args) throws Exception {
    System.setOut(System.err);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      JsonNode command = json.readTree(line);
      ObjectNode reply = json.createObjectNode().put("id", command.get("id").asInt());
      try {
        reply.set("result", json.valueToTree(run(command)));
      } catch (Exception error) {
        reply.put("error", error.getCause() instanceof ServerErrorResponseException refusal
            ? "code " + refusal.getServerCode() : error + ", caused by " + error.getCause());
      }
      replies.println(reply);
    }
    Runtime.getRuntime().halt(0);
  }

  static Object run(JsonNode command) {
    String namespace = command.path("namespace").asText();
    String group = command.path("group").asText();
    String name = command.path("dataId").asText();
    String content = command.path("content").asText();
    switch (command.get("op").asText()) {
      case "start":
        return start(command.get("settings").asText());
      case "open":
        ConfigFile file = files.getConfigFile(namespace, group, name);
        file.addChangeListener(change -> replies.println(
            json.createObjectNode().put("event", "config").put("dataId", name).put("content", change.getNewValue())));
        return file.getContent();
      case "list":
        return files.getConfigFileGroup(namespace, group).getConfigFileMetadataList().stream()
            .map(ConfigFileMetadata::getFileName).collect(Collectors.toList());
      case "create":
        return check(publisher.createConfigFile(namespace, group, name, content));
      case "update":
        return check(publisher.updateConfigFile(namespace, group, name, content));
      case "publish":
        return check(publisher.releaseConfigFile(namespace, group, name));
      case "upsert":
        return check(publisher.upsertAndPublish(ConfigPublishRequest.builder().namespace(namespace).group(group)
            .filename(name).content(content).releaseName("test").labels(Map.of())
            .casMd5(command.path("md5").asText()).build()));
      default:
        throw new IllegalArgumentException("Unknown command " + command.get("op"));
    }
  }

  static Object start(String settings) {
    SDKContext context = SDKContext.initContextByConfig(
        ConfigAPIFactory.loadConfig(new ByteArrayInputStream(settings.getBytes(StandardCharsets.UTF_8))));
    files = ConfigFileServiceFactory.createConfigFileService(context);
    publisher = ConfigFileServicePublishFactory.createConfigFilePublishService(context);
    return null;
  }

  /** The SDK throws on most result codes, but returns "not found". */
  static Object check(ConfigFileResponse response) {
    if (response.getCode() != 200000) throw new IllegalStateException("code " + response.getCode());
    return null;
  }
}
