"""Drives nacos-sdk-python. support/driver-process.ts describes the protocol."""

import asyncio
import inspect
import json
import os
import sys
import threading

sdk_folder, transport = sys.argv[1:3]
sys.path.insert(0, sdk_folder)
replies, sys.stdout = sys.stdout, sys.stderr
replies_lock = threading.Lock()
listeners = {}


def send(**message):
    with replies_lock:
        print(json.dumps(message), file=replies, flush=True)


class HttpSdk:
    """1.x, whose caches go under the working folder."""

    def create(self, address, namespace, username, password, home, properties):
        import nacos

        log_dir = os.path.join(home, "logs")
        self.client = nacos.NacosClient(address, namespace=namespace, username=username, password=password, logDir=log_dir)
        self.client.set_options(**properties)

    def get(self, dataId, group):
        return self.client.get_config(dataId, group)

    def publish(self, dataId, group, content, type=None):
        return self.client.publish_config(dataId, group, content, config_type=type)

    def remove(self, dataId, group):
        return self.client.remove_config(dataId, group)

    def listen(self, dataId, group):
        def listener(change):
            send(event="config", dataId=dataId, group=group, content=change["raw_content"])

        listeners[dataId, group] = listener
        self.client.add_config_watcher(dataId, group, listener)

    def unlisten(self, dataId, group):
        self.client.remove_config_watcher(dataId, group, listeners.pop((dataId, group)))

    def register(self, service, group, ip, port, ephemeral, metadata):
        # Without an interval it sends no beats at all.
        interval = int(metadata.get("preserved.heart.beat.interval", 5000)) / 1000
        return self.client.add_naming_instance(
            service, ip, port, metadata=metadata, ephemeral=ephemeral, group_name=group, heartbeat_interval=interval
        )

    def deregister(self, service, group, ip, port, ephemeral, metadata):
        return self.client.remove_naming_instance(service, ip, port, ephemeral=ephemeral, group_name=group)

    def instances(self, service, group, subscribe):
        return self.client.list_naming_instance(service, group_name=group)["hosts"]

    def subscribe(self, service, group):
        from nacos.listener import SubscribeListener

        def listener(_event, _instance):
            held = self.client.subscribed_local_manager.get_local_instances(service) or {}
            send(event="service", service=service, group=group, instances=[each.instance for each in held.values()])

        self.client.subscribe(SubscribeListener(listener, "driver"), 1, service_name=service, group_name=group)


class GrpcSdk:
    """3.x."""

    naming_service = None

    async def create(self, address, namespace, username, password, home, properties):
        from v2 import nacos

        self.sdk = nacos
        self.param = nacos.ConfigParam
        self.settings = nacos.ClientConfig(address, namespace_id=namespace, username=username, password=password)
        self.settings.set_cache_dir(os.path.join(home, "nacos", "cache")).set_log_dir(os.path.join(home, "logs"))
        vars(self.settings).update(properties)
        self.config = await nacos.NacosConfigService.create_config_service(self.settings)

    def get(self, dataId, group):
        return self.config.get_config(self.param(data_id=dataId, group=group))

    def publish(self, dataId, group, content, type="", casMd5=""):
        return self.config.publish_config(self.param(data_id=dataId, group=group, content=content, type=type, cas_md5=casMd5))

    def remove(self, dataId, group):
        return self.config.remove_config(self.param(data_id=dataId, group=group))

    def listen(self, dataId, group):
        async def listener(_namespace, _group, _data_id, content):
            send(event="config", dataId=dataId, group=group, content=content)

        listeners[dataId, group] = listener
        return self.config.add_listener(dataId, group, listener)

    def unlisten(self, dataId, group):
        return self.config.remove_listener(dataId, group, listeners.pop((dataId, group)))

    async def naming(self):
        self.naming_service = self.naming_service or await self.sdk.NacosNamingService.create_naming_service(self.settings)
        return self.naming_service

    async def register(self, service, group, **instance):
        param = self.sdk.RegisterInstanceParam(service_name=service, group_name=group, **instance)
        return await (await self.naming()).register_instance(param)

    async def deregister(self, service, group, metadata, **instance):
        param = self.sdk.DeregisterInstanceParam(service_name=service, group_name=group, **instance)
        return await (await self.naming()).deregister_instance(param)

    async def instances(self, service, group, subscribe):
        param = self.sdk.ListInstanceParam(service_name=service, group_name=group, subscribe=subscribe, healthy_only=None)
        return [each.model_dump() for each in await (await self.naming()).list_instances(param)]

    async def subscribe(self, service, group):
        async def listener(instances):
            send(event="service", service=service, group=group, instances=[each.model_dump() for each in instances])

        param = self.sdk.SubscribeServiceParam(service_name=service, group_name=group, subscribe_callback=listener)
        await (await self.naming()).subscribe(param)


async def main():
    sdk = HttpSdk() if transport == "http" else GrpcSdk()
    while line := await asyncio.to_thread(sys.stdin.buffer.readline):
        command = json.loads(line)
        call_id = command.pop("id")
        try:
            result = getattr(sdk, command.pop("op"))(**command)
            send(id=call_id, result=await result if inspect.isawaitable(result) else result)
        except Exception as error:
            send(id=call_id, error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    # Not asyncio.run, which would wait at the end for the SDK's endless tasks.
    asyncio.new_event_loop().run_until_complete(main())
